#include "io/text.h"
#include "io/xml.h"
#include "support/support.h"

static RsXmlFile *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    RsXmlFile *file = rs_xml_parse(text, strlen(text), "a.xml", &error);
    assert_ok(error);
    return file;
}

static void assert_refused(const char *text, const char *message)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(rs_xml_parse(text, strlen(text), "a.xml", &error));
    assert_contains(error->message, message);
}

START_TEST(elements_attributes_and_text_come_back_as_written)
{
    g_autoptr(RsXmlFile) file =
        parse("\n<?xml version='1.0'?><!-- <b> --><a q='1 > &lt;&amp;&#38;#38;&#10;é'>x<!-- -->y"
              "<![CDATA[<b>]]><b n=\"1\"/><c/><b n='2'>in</b></a>");
    const RsXml *root = xmlDocGetRootElement(file);
    ck_assert_str_eq(rs_xml_get(root, "q"), "1 > <&&#38;\né");
    ck_assert_ptr_null(rs_xml_get(root, "n"));
    ck_assert_str_eq(rs_xml_text(root), "xy<b>");
    const RsXml *second = rs_xml_next(rs_xml_child(root, "b"), "b");
    ck_assert_str_eq(rs_xml_text(second), "in");
    ck_assert_str_eq(rs_xml_get(second, "n"), "2");
    ck_assert_ptr_null(rs_xml_next(second, "b"));
}
END_TEST

START_TEST(a_bad_number_is_an_error_at_its_element)
{
    g_autoptr(RsXmlFile) file = parse("<a>\n <!-- é --> <b\n n='1.5' big='4294967295'/></a>");
    const RsXml *b = rs_xml_child(xmlDocGetRootElement(file), NULL);
    g_autoptr(GError) error = NULL;
    int whole = 7;
    guint32 big = 0;
    double number = 0;
    ck_assert(rs_xml_read_int(b, "absent", 0, 9, &whole, NULL) && whole == 7);
    ck_assert(rs_xml_read_uint32(b, "big", &big, NULL) && big == G_MAXUINT32);
    ck_assert(rs_xml_read_number(b, "n", 0, 9, &number, NULL) && number == 1.5);
    ck_assert(!rs_xml_read_int(b, "n", 0, 9, &whole, &error));
    ck_assert_str_eq(error->message,
                     "a.xml:2: error: \"n\" must be a whole number from 0 to 9, not \"1.5\"");
}
END_TEST

START_TEST(unicode_is_read_whatever_the_declaration_says)
{
    const char *const declared[] = {"UTF-8", "UTF-16", "ISO-8859-1"};
    for (gsize i = 0; i < G_N_ELEMENTS(declared); i++) {
        g_autofree char *text =
            g_strdup_printf("<?xml version='1.0' encoding='%s'?>\r\n<a n='部屋'/>", declared[i]);
        for (RsEncoding saved = RS_ENCODING_UTF8; saved <= RS_ENCODING_UTF16BE; saved++) {
            g_autoptr(GBytes) bytes = rs_text_encode(text, strlen(text), saved);
            g_autoptr(GError) error = NULL;
            g_autoptr(RsXmlFile) file = rs_xml_parse(g_bytes_get_data(bytes, NULL),
                                                     g_bytes_get_size(bytes), "a.xml", &error);
            assert_ok(error);
            ck_assert_str_eq(rs_xml_get(xmlDocGetRootElement(file), "n"), "部屋");
        }
    }
}
END_TEST

START_TEST(latin1_is_read_when_it_is_declared)
{
    g_autoptr(RsXmlFile) file =
        parse("<?xml version='1.0' encoding='ISO-8859-1'?><a n='caf\xe9'/>");
    ck_assert_str_eq(rs_xml_get(xmlDocGetRootElement(file), "n"), "café");
    assert_refused("<?xml version='1.0' encoding='windows-1252'?>\n<a>\n<b n='\x81'/></a>",
                   "a.xml:3: error: this is not text in the encoding");
    assert_refused("<a>\n<b n='caf\xe9'/></a>", "a.xml:2:");
    assert_refused("<a>\n<b n='caf\xe9'/></a>", "UTF-8");
}
END_TEST

START_TEST(lines_are_right_past_65535_with_any_line_end)
{
    const char *const ends[] = {"\n", "\r\n", "\r"};
    for (gsize i = 0; i < G_N_ELEMENTS(ends); i++) {
        g_autoptr(GString) text = g_string_new("\n<a>");
        for (int line = 0; line < 70000; line++)
            g_string_append_printf(text, "<b/>%s", ends[i]);
        g_autoptr(RsXmlFile) file = parse(g_string_append(text, "<c\n/></a>")->str);
        g_autoptr(GError) error = NULL;
        rs_xml_require(rs_xml_child(xmlDocGetRootElement(file), "c"), "n", &error);
        assert_contains(error->message, "a.xml:70002: error");
    }
}
END_TEST

/* Each repeat is its number between `before` and `after`. */
static char *repeat(const char *start, const char *before, const char *after, int count,
                    const char *end)
{
    GString *text = g_string_new(start);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%s%d%s", before, i, after);
    return g_string_free(g_string_append(text, end), FALSE);
}

START_TEST(files_past_the_limits_are_refused)
{
    g_autofree char *most = repeat("<a>", "<n", "/>", RS_XML_MAX_NAMES - 1, "</a>");
    xmlFreeDoc(parse(most));
    g_autofree char *names = repeat("<a>", "<n", "/>", RS_XML_MAX_NAMES, "</a>");
    assert_refused(names, "may use 1000");
    g_autofree char *attributes = repeat("<a", " n", "=''", 500000, "/>");
    assert_refused(attributes, "may use 1000");
    g_autofree char *deep = repeat("", "<a>", "", RS_XML_MAX_DEPTH + 1, "");
    assert_refused(deep, "may nest 100 deep");
}
END_TEST

START_TEST(broken_xml_is_refused_with_its_line)
{
    assert_refused("<a>\n<b>\n</a>", "a.xml:3:");
    assert_refused("<a>\n<b>", "ends before </b>");
    assert_refused("<a n='1' n='2'/>", "not well-formed");
    assert_refused("<a/><a/>", "not well-formed");
    assert_refused("<a>\n<<<<<<< ours\n</a>", "merge conflict");
    assert_refused("", "the file is empty");
}
END_TEST

START_TEST(no_other_file_is_ever_read)
{
    write_file("other.txt", "text");
    write_file("other.dtd", "<!ATTLIST a n CDATA 'from the DTD'>");
    assert_refused("<!DOCTYPE a [<!ENTITY e SYSTEM 'other.txt'>]><a>&e;</a>", "declarations");
    assert_refused("<!DOCTYPE a [<!ENTITY e 'xx'>]><a n='&e;'/>", "declarations");
    g_autoptr(RsXmlFile) file = parse("<!DOCTYPE a SYSTEM 'other.dtd'><a/>");
    ck_assert_ptr_null(rs_xml_get(xmlDocGetRootElement(file), "n"));
}
END_TEST

TEST_SUITE(elements_attributes_and_text_come_back_as_written,
           a_bad_number_is_an_error_at_its_element, unicode_is_read_whatever_the_declaration_says,
           latin1_is_read_when_it_is_declared, lines_are_right_past_65535_with_any_line_end,
           files_past_the_limits_are_refused, broken_xml_is_refused_with_its_line,
           no_other_file_is_ever_read)
