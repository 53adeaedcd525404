#include "io/xml.h"

#include "base/error.h"
#include "io/file.h"
#include "io/text.h"

#include <libxml/parser.h>
#include <libxml/xmlerror.h>

struct RsXmlFile {
    char *path;
    char *text;
    GArray *elements;      /* RsXml, in the order of their start tags */
    GPtrArray *attributes; /* for each element: name, value, name, value, ..., NULL */
    GStringChunk *strings;
};

typedef struct {
    RsXmlFile *file;
    xmlParserCtxt *context;
    GHashTable *names;
    guint started; /* elements so far */
    int depth;
    struct {
        RsXml *element, *last_child;
        gsize text_start;
    } open[RS_XML_MAX_DEPTH];
    GString *text; /* of every open element, the innermost last */
    GError *error;
} Reader;

static gboolean fail_at(const RsXmlFile *file, gsize offset, GError **error, const char *what)
{
    int line, column;
    rs_text_place(file->text, offset, &line, &column);
    return rs_error_at(error, file->path, line, column, "%s", what);
}

static const char *skip_past(const char *at, const char *end_mark)
{
    for (; *at; at++) {
        if (*at == *end_mark && strncmp(at, end_mark, strlen(end_mark)) == 0)
            return at + strlen(end_mark);
    }
    return at;
}

/* Passes over a tag or declaration, and counts its quoted values. */
static const char *skip_tag(const char *at, int *values)
{
    for (at++; *at && *at != '>' && *at != '<';) {
        if (*at == '"' || *at == '\'') {
            at = skip_past(at + 1, *at == '"' ? "\"" : "'");
            (*values)++;
        } else {
            at++;
        }
    }
    return at;
}

/* Notes where each element starts, which libxml2 does not tell, and applies the limits before
 * libxml2 spends time on the file: its check for repeated attributes is quadratic. */
static gboolean find_elements(RsXmlFile *file, GError **error)
{
    int nodes = 0;
    for (const char *at = skip_past(file->text, "<"); *at; at = skip_past(at, "<")) {
        RsXml element = {.text = "", .file = file, .offset = (guint32)(at - 1 - file->text)};
        gboolean starts = !strchr("!?/", *at);
        int values = 0;
        if (strncmp(at, "!--", 3) == 0)
            at = skip_past(at + 3, "-->");
        else if (strncmp(at, "![CDATA[", 8) == 0)
            at = skip_past(at, "]]>");
        else if (*at == '?')
            at = skip_past(at, "?>");
        else
            at = skip_tag(at - 1, &values);
        if (values > RS_XML_MAX_NAMES)
            return fail_at(file, element.offset, error,
                           "an element may have " G_STRINGIFY(RS_XML_MAX_NAMES) " attributes");
        nodes += values + starts;
        if (nodes > RS_XML_MAX_NODES)
            return fail_at(
                file, element.offset, error,
                "a file may have " G_STRINGIFY(
                    RS_XML_MAX_NODES) " elements and "
                                      "attributes; store a large map's layers as CSV or base64");
        if (starts)
            g_array_append_val(file->elements, element);
    }
    return TRUE;
}

static void stop(Reader *reader, gsize offset, const char *what)
{
    if (!reader->error)
        fail_at(reader->file, offset, &reader->error, what);
    xmlStopParser(reader->context);
}

static char *keep_name(Reader *reader, const xmlChar *name)
{
    char *kept = g_hash_table_lookup(reader->names, name);
    if (!kept) {
        kept = g_string_chunk_insert(reader->file->strings, (const char *)name);
        g_hash_table_add(reader->names, kept);
    }
    return kept;
}

/* libxml2 hands "&" over as "&#38;" unless it may also expand entities. */
static char *keep_value(Reader *reader, const xmlChar *start, const xmlChar *end)
{
    char *kept = g_string_chunk_insert_len(reader->file->strings, (const char *)start, end - start);
    char *to = kept;
    for (const char *from = kept; *from; to++) {
        gboolean ampersand = *from == '&' && strncmp(from, "&#38;", 5) == 0;
        *to = *from;
        from += ampersand ? 5 : 1;
    }
    *to = '\0';
    return kept;
}

static void link_element(Reader *reader, RsXml *element)
{
    if (reader->depth > 0) {
        RsXml **last = &reader->open[reader->depth - 1].last_child;
        if (*last)
            (*last)->next = element;
        else
            reader->open[reader->depth - 1].element->child = element;
        *last = element;
    }
    reader->open[reader->depth].element = element;
    reader->open[reader->depth].last_child = NULL;
    reader->open[reader->depth].text_start = reader->text->len;
    reader->depth++;
}

static void on_start(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int count, int defaulted,
                     const xmlChar **attributes)
{
    Reader *reader = data;
    RsXmlFile *file = reader->file;
    if (reader->started == file->elements->len) {
        stop(reader, 0, "this is not well-formed XML");
        return;
    }
    RsXml *element = &g_array_index(file->elements, RsXml, reader->started++);
    if (reader->depth == RS_XML_MAX_DEPTH) {
        stop(reader, element->offset, "elements may nest " G_STRINGIFY(RS_XML_MAX_DEPTH) " deep");
        return;
    }
    element->name = keep_name(reader, name);
    element->first_attribute = file->attributes->len;
    for (const xmlChar **attribute = attributes; count > 0; count--, attribute += 5) {
        g_ptr_array_add(file->attributes, keep_name(reader, attribute[0]));
        g_ptr_array_add(file->attributes, keep_value(reader, attribute[3], attribute[4]));
    }
    g_ptr_array_add(file->attributes, NULL);
    link_element(reader, element);
    if (g_hash_table_size(reader->names) > RS_XML_MAX_NAMES)
        stop(reader, element->offset,
             "a file may use " G_STRINGIFY(RS_XML_MAX_NAMES) " element and attribute names");
}

static void on_end(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    Reader *reader = data;
    if (reader->error)
        return;
    gsize start = reader->open[--reader->depth].text_start;
    if (reader->text->len > start)
        reader->open[reader->depth].element->text =
            g_string_chunk_insert(reader->file->strings, reader->text->str + start);
    g_string_truncate(reader->text, start);
}

static void on_text(void *data, const xmlChar *text, int length)
{
    Reader *reader = data;
    g_string_append_len(reader->text, (const char *)text, length);
}

static void refuse_declaration(Reader *reader)
{
    const char *doctype = strstr(reader->file->text, "<!DOCTYPE");
    stop(reader, doctype ? doctype - reader->file->text : 0,
         "entity and attribute declarations are not read; remove the DOCTYPE");
}

static void on_entity(void *data, const xmlChar *name, int type, const xmlChar *public_id,
                      const xmlChar *system_id, xmlChar *content)
{
    refuse_declaration(data);
}

static void on_attribute_declaration(void *data, const xmlChar *element, const xmlChar *name,
                                     int type, int use, const xmlChar *value,
                                     xmlEnumeration *choices)
{
    xmlFreeEnumeration(choices);
    refuse_declaration(data);
}

static void report(Reader *reader, gsize skipped)
{
    const xmlError *fault = xmlCtxtGetLastError(reader->context);
    int first_line, column;
    rs_text_place(reader->file->text, skipped, &first_line, &column);
    g_autofree char *cause = NULL;
    /* Which of the two a cut file gives depends on libxml2's version. */
    if (fault && reader->depth > 0 &&
        (fault->code == XML_ERR_DOCUMENT_END || fault->code == XML_ERR_TAG_NOT_FINISHED))
        cause = g_strdup_printf("the file ends before </%s>",
                                reader->open[reader->depth - 1].element->name);
    else if (!reader->file->text[skipped])
        cause = g_strdup("the file is empty");
    else
        cause = g_strndup(fault && fault->message ? fault->message : "no element", 200);

    rs_error_at(&reader->error, reader->file->path,
                first_line + (fault ? MAX(fault->line, 1) - 1 : 0), fault ? MAX(fault->int2, 1) : 1,
                "this is not well-formed XML: %s", g_strchomp(g_strdelimit(cause, "\n", ' ')));
}

static gboolean read_elements(RsXmlFile *file, gsize length, GError **error)
{
    xmlSAXHandler handler = {
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .cdataBlock = on_text,
        .entityDecl = on_entity,
        .attributeDecl = on_attribute_declaration,
    };
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) text = g_string_new(NULL);
    Reader reader = {.file = file, .names = names, .text = text};
    xmlInitParser();
    reader.context = xmlCreatePushParserCtxt(&handler, &reader, NULL, 0, NULL);
    xmlCtxtUseOptions(reader.context, XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC |
                                          XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    gsize blank = strspn(file->text, " \t\r\n");
    int status = xmlParseChunk(reader.context, file->text + blank, (int)(length - blank), TRUE);
    if (!reader.error && (status != 0 || reader.started == 0 || reader.depth > 0))
        report(&reader, blank);
    xmlFreeDoc(reader.context->myDoc);
    xmlFreeParserCtxt(reader.context);
    if (reader.error)
        g_propagate_error(error, reader.error);
    return !reader.error;
}

RsXmlFile *rs_xml_parse(const void *bytes, gsize size, const char *path, GError **error)
{
    gsize length = 0;
    g_autoptr(RsXmlFile) file = g_new0(RsXmlFile, 1);
    file->path = g_strdup(path);
    file->elements = g_array_new(FALSE, FALSE, sizeof(RsXml));
    file->attributes = g_ptr_array_new();
    file->strings = g_string_chunk_new(4096);
    file->text = rs_text_decode(bytes, size, path, NULL, &length, error);
    if (!file->text || !find_elements(file, error) || !read_elements(file, length, error))
        return NULL;
    return g_steal_pointer(&file);
}

RsXmlFile *rs_xml_load(const char *path, GError **error)
{
    gsize size;
    g_autofree char *bytes = rs_file_read(path, &size, error);
    return bytes ? rs_xml_parse(bytes, size, path, error) : NULL;
}

void rs_xml_free(RsXmlFile *file)
{
    if (!file)
        return;
    g_free(file->path);
    g_free(file->text);
    g_array_unref(file->elements);
    g_ptr_array_unref(file->attributes);
    g_string_chunk_free(file->strings);
    g_free(file);
}

const RsXml *rs_xml_root(const RsXmlFile *file)
{
    return &g_array_index(file->elements, RsXml, 0);
}

const char *rs_xml_path(const RsXmlFile *file)
{
    return file->path;
}

gboolean rs_xml_fail(const RsXml *element, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail_at(element->file, element->offset, error, what);
}

gboolean rs_xml_require(const RsXml *element, const char *attribute, GError **error)
{
    return rs_xml_get(element, attribute) ||
           rs_xml_fail(element, error, "<%s> needs the attribute \"%s\"", element->name, attribute);
}

static const RsXml *first_named(const RsXml *element, const char *name)
{
    while (element && !g_str_equal(element->name, name))
        element = element->next;
    return element;
}

const RsXml *rs_xml_child(const RsXml *parent, const char *name)
{
    return parent ? first_named(parent->child, name) : NULL;
}

const RsXml *rs_xml_next(const RsXml *element, const char *name)
{
    return element ? first_named(element->next, name) : NULL;
}

const char *rs_xml_get(const RsXml *element, const char *attribute)
{
    if (!element)
        return NULL;
    for (gpointer *pair = element->file->attributes->pdata + element->first_attribute; *pair;
         pair += 2) {
        if (g_str_equal(pair[0], attribute))
            return pair[1];
    }
    return NULL;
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
