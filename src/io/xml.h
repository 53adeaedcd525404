/* Reads XML into libxml2's tree. It takes the encodings of io/text.h and any other that the file
 * declares, never opens another file or the network, refuses entity declarations, and knows the
 * line of every element. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

#define RS_XML_MAX_DEPTH 100
/* Elements and attributes together. */
#define RS_XML_MAX_NODES 4500000
/* Different names in a file. */
#define RS_XML_MAX_NAMES 1000

typedef xmlDoc RsXmlFile;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsXmlFile, xmlFreeDoc)

/* An element. It and its strings belong to the file. */
typedef xmlNode RsXml;

RsXmlFile *rs_xml_load(const char *path, GError **error);
/* `path` names the bytes in errors. */
RsXmlFile *rs_xml_parse(const void *bytes, gsize size, const char *path, GError **error);

const char *rs_xml_path(const RsXml *element);
const char *rs_xml_name(const RsXml *element);
/* The first run of text directly in the element, or "". */
const char *rs_xml_text(const RsXml *element);

/* Moves the error that is already set to the element, and returns FALSE. */
gboolean rs_xml_locate(const RsXml *element, GError **error);
/* Sets an error at the element and returns FALSE. */
gboolean rs_xml_fail(const RsXml *element, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Fails when the element lacks the attribute. */
gboolean rs_xml_require(const RsXml *element, const char *attribute, GError **error);

/* Everything below accepts a NULL element. */

/* The first element called `name` in `parent`, or after `element`; or NULL. A NULL `name` stands
 * for any. */
const RsXml *rs_xml_child(const RsXml *parent, const char *name);
const RsXml *rs_xml_next(const RsXml *element, const char *name);

/* Each element called `name` in `parent`. */
#define RS_XML_EACH(item, parent, name) \
    for (const RsXml *(item) = rs_xml_child(parent, name); (item); (item) = rs_xml_next(item, name))

/* The attribute's value, or NULL. */
const char *rs_xml_get(const RsXml *element, const char *attribute);

/* These leave `out` alone when the attribute is absent. The locale does not matter. */
gboolean rs_xml_read_int(const RsXml *element, const char *attribute, int least, int most, int *out,
                         GError **error);
gboolean rs_xml_read_uint32(const RsXml *element, const char *attribute, guint32 *out,
                            GError **error);
gboolean rs_xml_read_number(const RsXml *element, const char *attribute, double least, double most,
                            double *out, GError **error);
