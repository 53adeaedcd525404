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
        parse("\n<?xml version='1.0'?><!-- <b> --><a q='1 > &lt;&amp;&#38;#38;&#10;é'>x<b n=\"1\"/>"
              "<c/>y<![CDATA[<b>]]><b n='2'>in</b></a>");
    const RsXml *root = rs_xml_root(file);
    ck_assert_str_eq(rs_xml_get(root, "q"), "1 > <&&#38;\né");
    ck_assert_ptr_null(rs_xml_get(root, "n"));
    ck_assert_str_eq(root->text, "xy<b>");
    const RsXml *second = rs_xml_next(rs_xml_child(root, "b"), "b");
    ck_assert_str_eq(second->text, "in");
    ck_assert_str_eq(rs_xml_get(second, "n"), "2");
    ck_assert_ptr_null(rs_xml_next(second, "b"));
}
END_TEST

START_TEST(a_bad_number_is_an_error_at_its_element)
{
    g_autoptr(RsXmlFile) file = parse("<a>\n <!-- é --> <b\n n='1.5' big='4294967295'/></a>");
    const RsXml *b = rs_xml_root(file)->child;
    g_autoptr(GError) error = NULL;
    int whole = 7;
    guint32 big = 0;
    double number = 0;
    ck_assert(rs_xml_read_int(b, "absent", 0, 9, &whole, NULL) && whole == 7);
    ck_assert(rs_xml_read_uint32(b, "big", &big, NULL) && big == G_MAXUINT32);
    ck_assert(rs_xml_read_number(b, "n", 0, 9, &number, NULL) && number == 1.5);
    ck_assert(!rs_xml_read_int(b, "n", 0, 9, &whole, &error));
    ck_assert_str_eq(error->message,
                     "a.xml:2:13: error: \"n\" must be a whole number from 0 to 9, not \"1.5\"");
}
END_TEST

START_TEST(utf16_is_read_whatever_the_declaration_says)
{
    const char *text = "<?xml version='1.0' encoding='UTF-16'?>\r\n<a n='部屋'/>";
    g_autoptr(GBytes) bytes = rs_text_encode(text, strlen(text), RS_ENCODING_UTF16LE_BOM);
    g_autoptr(GError) error = NULL;
    g_autoptr(RsXmlFile) file =
        rs_xml_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), "a.xml", &error);
    assert_ok(error);
    ck_assert_str_eq(rs_xml_get(rs_xml_root(file), "n"), "部屋");
}
END_TEST

START_TEST(broken_xml_is_refused_with_its_line)
{
    assert_refused("<a>\n<b>\n</a>", "a.xml:3:");
    assert_refused("<a>\n<b>", "ends before </b>");
    assert_refused("<a n='1' n='2'/>", "not well-formed");
    assert_refused("<a/><a/>", "not well-formed");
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
    ck_assert_ptr_null(rs_xml_get(rs_xml_root(file), "n"));
}
END_TEST

TEST_SUITE(elements_attributes_and_text_come_back_as_written,
           a_bad_number_is_an_error_at_its_element, utf16_is_read_whatever_the_declaration_says,
           broken_xml_is_refused_with_its_line, no_other_file_is_ever_read)
