#include "io/xml.h"

#include "base/error.h"
#include "io/file.h"
#include "io/text.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>

/* libxml2 begins with the names "xml" and "xmlns", and the address of their namespace. */
#define BUILT_IN_NAMES 3

typedef struct {
    const char *path;
    const char *next, *end; /* what libxml2 has yet to be given */
    xmlParserCtxt *context;
    int skipped_lines;
    int nodes;
    gboolean undecodable; /* libxml2 decodes ahead, and the parser fails on reaching the place */
    GError *error;
} Reader;

static Reader *reader_of(void *context)
{
    return ((xmlParserCtxt *)context)->_private;
}

/* The first failure is the one reported. */
static void fail(Reader *reader, const char *what)
{
    if (!reader->error)
        rs_error_at(&reader->error, reader->path,
                    reader->skipped_lines + xmlSAX2GetLineNumber(reader->context), 0, "%s", what);
}

static void stop(void *context, const char *what)
{
    fail(reader_of(context), what);
    xmlStopParser(context);
}

static void check_names(Reader *reader)
{
    if (xmlDictSize(reader->context->dict) > RS_XML_MAX_NAMES + BUILT_IN_NAMES)
        fail(reader,
             "a file may use " G_STRINGIFY(RS_XML_MAX_NAMES) " element and attribute names");
}

/* Names are counted here too, in the middle of a tag: libxml2's check for repeated attributes is
 * quadratic, and comes before on_start(). */
static int on_read(void *data, char *buffer, int size)
{
    Reader *reader = data;
    check_names(reader);
    size = reader->error ? 0 : (int)MIN(size, reader->end - reader->next);
    memcpy(buffer, reader->next, size);
    reader->next += size;
    return size;
}

/* libxml2 notes the line where a tag ends, and in 16 bits. */
static int line_of_tag(const xmlParserInput *input)
{
    int line = input->line;
    for (const xmlChar *at = input->cur; at > input->base && *--at != '<';)
        line -= *at == '\n';
    return line;
}

static void on_start(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int count, int defaulted,
                     const xmlChar **attributes)
{
    xmlParserCtxt *context = data;
    Reader *reader = reader_of(context);
    reader->nodes += 1 + count + namespace_count;
    check_names(reader);
    if (context->nodeNr == RS_XML_MAX_DEPTH)
        fail(reader, "elements may nest " G_STRINGIFY(RS_XML_MAX_DEPTH) " deep");
    if (reader->nodes > RS_XML_MAX_NODES)
        fail(reader, "a file may have " G_STRINGIFY(
                         RS_XML_MAX_NODES) " elements and attributes; store a large map's layers "
                                           "as CSV or base64");
    if (reader->error) {
        xmlStopParser(context);
        return;
    }
    xmlSAX2StartElementNs(context, name, prefix, uri, namespace_count, namespaces, count, defaulted,
                          attributes);
    if (context->node)
        context->node->_private =
            GINT_TO_POINTER(reader->skipped_lines + line_of_tag(context->input));
}

#define NO_DECLARATIONS "entity and attribute declarations are not read; remove the DOCTYPE"

static void on_entity(void *context, const xmlChar *name, int type, const xmlChar *public_id,
                      const xmlChar *system_id, xmlChar *content)
{
    stop(context, NO_DECLARATIONS);
}

static void on_attribute_declaration(void *context, const xmlChar *element, const xmlChar *name,
                                     int type, int use, const xmlChar *value,
                                     xmlEnumeration *choices)
{
    xmlFreeEnumeration(choices);
    stop(context, NO_DECLARATIONS);
}

static void on_error(void *data, const xmlError *fault)
{
    const xmlParserCtxt *context = data;
    Reader *reader = reader_of(data);
    reader->undecodable |= fault->domain == XML_FROM_I18N;
    if (fault->level != XML_ERR_FATAL || fault->domain == XML_FROM_I18N)
        return;
    if (reader->undecodable)
        fail(reader, "this is not text in the encoding that the file declares; save it as UTF-8");
    if (reader->error)
        return;
    g_autofree char *cause =
        fault->code == XML_ERR_TAG_NOT_FINISHED
            ? g_strdup_printf("this is not well-formed XML: the file ends before </%s>",
                              context->name)
            : g_strdup_printf("this is not well-formed XML: %.200s", fault->message);
    fail(reader, g_strchomp(g_strdelimit(cause, "\n", ' ')));
}

static xmlDoc *read_tree(Reader *reader, int options)
{
    xmlInitParser();
    xmlSAXHandler handler = {
        .initialized = XML_SAX2_MAGIC,
        .startDocument = xmlSAX2StartDocument,
        .startElementNs = on_start,
        .endElementNs = xmlSAX2EndElementNs,
        .characters = xmlSAX2Characters,
        .entityDecl = on_entity,
        .attributeDecl = on_attribute_declaration,
        .serror = (xmlStructuredErrorFunc)on_error, /* `fault` is const from libxml2 2.12 on */
    };
    xmlParserCtxt *context = reader->context =
        xmlCreateIOParserCtxt(&handler, NULL, on_read, NULL, reader, XML_CHAR_ENCODING_NONE);
    context->_private = reader;
    xmlCtxtUseOptions(context, options | XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_COMPACT |
                                   XML_PARSE_NOBLANKS | XML_PARSE_NOCDATA);
    /* Errors of decoding go to the thread's handler, which by default prints them. */
    xmlStructuredErrorFunc old_handler = xmlStructuredError;
    void *old_data = xmlStructuredErrorContext;
    xmlSetStructuredErrorFunc(context, handler.serror);
    if (xmlParseDocument(context) != 0)
        fail(reader, "this is not well-formed XML");
    xmlSetStructuredErrorFunc(old_data, old_handler);
    xmlDoc *file = context->myDoc;
    xmlFreeParserCtxt(context);
    return file;
}

RsXmlFile *rs_xml_parse(const void *bytes, gsize size, const char *path, GError **error)
{
    /* Saving a file as UTF-8 or UTF-16 leaves its declaration as it was, so that is not heeded. */
    g_autofree char *text = NULL;
    if (rs_text_is_unicode(bytes, size) &&
        !(bytes = text = rs_text_decode(bytes, size, path, NULL, &size, error)))
        return NULL;
    /* libxml2 does not count a line that ends in CR alone. */
    for (char *at = text; at && (at = strchr(at, '\r')); at++)
        if (at[1] != '\n')
            *at = '\n';
    Reader reader = {.path = path, .next = bytes, .end = (const char *)bytes + size};
    while (reader.next < reader.end && g_ascii_isspace(*reader.next))
        reader.skipped_lines += *reader.next++ == '\n';
    if (reader.next == reader.end) {
        rs_error_at(error, path, 1, 0, "this is not well-formed XML: the file is empty");
        return NULL;
    }
    g_autoptr(RsXmlFile) file = read_tree(&reader, text ? XML_PARSE_IGNORE_ENC : 0);
    if (reader.error) {
        g_propagate_error(error, reader.error);
        return NULL;
    }
    file->URL = xmlCharStrdup(path);
    return g_steal_pointer(&file);
}

RsXmlFile *rs_xml_load(const char *path, GError **error)
{
    gsize size;
    g_autofree char *bytes = rs_file_read(path, &size, error);
    return bytes ? rs_xml_parse(bytes, size, path, error) : NULL;
}

const char *rs_xml_path(const RsXml *element)
{
    return (const char *)element->doc->URL;
}

const char *rs_xml_name(const RsXml *element)
{
    return (const char *)element->name;
}

static const char *first_text(const xmlNode *node)
{
    while (node && node->type != XML_TEXT_NODE)
        node = node->next;
    return node ? (const char *)node->content : "";
}

const char *rs_xml_text(const RsXml *element)
{
    return first_text(element->children);
}

gboolean rs_xml_locate(const RsXml *element, GError **error)
{
    return rs_error_locate(error, rs_xml_path(element), GPOINTER_TO_INT(element->_private), 0);
}

gboolean rs_xml_fail(const RsXml *element, GError **error, const char *format, ...)
{
    g_autofree char *what = RS_FORMAT_ARGUMENTS(format);
    rs_error_at(error, NULL, 0, 0, "%s", what);
    return rs_xml_locate(element, error);
}

gboolean rs_xml_require(const RsXml *element, const char *attribute, GError **error)
{
    return rs_xml_get(element, attribute) ||
           rs_xml_fail(element, error, "<%s> needs the attribute \"%s\"", element->name, attribute);
}

static const RsXml *first_named(const xmlNode *node, const char *name)
{
    while (node && (node->type != XML_ELEMENT_NODE || (name && !g_str_equal(node->name, name))))
        node = node->next;
    return node;
}

const RsXml *rs_xml_child(const RsXml *parent, const char *name)
{
    return parent ? first_named(parent->children, name) : NULL;
}

const RsXml *rs_xml_next(const RsXml *element, const char *name)
{
    return element ? first_named(element->next, name) : NULL;
}

const char *rs_xml_get(const RsXml *element, const char *attribute)
{
    const xmlAttr *found = element ? xmlHasProp(element, (const xmlChar *)attribute) : NULL;
    return found ? first_text(found->children) : NULL;
}

static gboolean read_value(const RsXml *element, const char *attribute, gboolean whole,
                           double least, double most, double *out, GError **error)
{
    const char *text = rs_xml_get(element, attribute);
    if (!text)
        return TRUE;
    char *end;
    double value = g_ascii_strtod(text, &end);
    if (end != text && end[strspn(end, " ")] == '\0' && value >= least && value <= most &&
        (!whole || value == (double)(gint64)value)) {
        *out = value;
        return TRUE;
    }
    char from[G_ASCII_DTOSTR_BUF_SIZE], to[G_ASCII_DTOSTR_BUF_SIZE];
    return rs_xml_fail(element, error, "\"%s\" must be a %snumber from %s to %s, not \"%s\"",
                       attribute, whole ? "whole " : "",
                       g_ascii_formatd(from, sizeof from, "%.12g", least),
                       g_ascii_formatd(to, sizeof to, "%.12g", most), text);
}

gboolean rs_xml_read_int(const RsXml *element, const char *attribute, int least, int most, int *out,
                         GError **error)
{
    double value = *out;
    gboolean ok = read_value(element, attribute, TRUE, least, most, &value, error);
    *out = (int)value;
    return ok;
}

gboolean rs_xml_read_uint32(const RsXml *element, const char *attribute, guint32 *out,
                            GError **error)
{
    double value = *out;
    gboolean ok = read_value(element, attribute, TRUE, 0, G_MAXUINT32, &value, error);
    *out = (guint32)value;
    return ok;
}

gboolean rs_xml_read_number(const RsXml *element, const char *attribute, double least, double most,
                            double *out, GError **error)
{
    return read_value(element, attribute, FALSE, least, most, out, error);
}
