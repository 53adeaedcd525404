/* The one reader in front of libxml2. It takes any encoding that io/text.h does, never opens
 * another file or the network, refuses entity declarations, and knows the line and column of every
 * element. Namespace prefixes are dropped. */
#pragma once

#include <glib.h>

#define RS_XML_MAX_DEPTH 100
/* Elements and attributes together. */
#define RS_XML_MAX_NODES 4500000
/* Different names in a file, and attributes on one element. */
#define RS_XML_MAX_NAMES 1000

typedef struct RsXmlFile RsXmlFile;

/* An element. It and its strings belong to the file. */
typedef struct RsXml RsXml;
struct RsXml {
    const char *name;
    const char *text;   /* its own text, without that of the elements in it; never NULL */
    const RsXml *child; /* the first element in it, or NULL */
    const RsXml *next;  /* the element after it, or NULL */
    const RsXmlFile *file;
    guint32 offset;          /* of its "<" */
    guint32 first_attribute; /* read attributes with the functions below */
};

RsXmlFile *rs_xml_load(const char *path, GError **error);
/* `path` names the bytes in errors. */
RsXmlFile *rs_xml_parse(const void *bytes, gsize size, const char *path, GError **error);
void rs_xml_free(RsXmlFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsXmlFile, rs_xml_free)

const RsXml *rs_xml_root(const RsXmlFile *file);
const char *rs_xml_path(const RsXmlFile *file);

/* Sets an error at the element and returns FALSE. */
gboolean rs_xml_fail(const RsXml *element, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Fails when the element lacks the attribute. */
gboolean rs_xml_require(const RsXml *element, const char *attribute, GError **error);

/* Everything below accepts a NULL element. */

/* The first element called `name` in `parent`, or after `element`; or NULL. */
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
