#include "support/support.h"

#include "io/buffer.h"
#include "io/json.h"

#include <libxml/parser.h>

static const char *const awkward = "a\"b\\c <&> ]]> '\t\r\n é 部屋 %s";

START_TEST(numbers_are_written_whole)
{
    g_auto(RsBuffer) out = {0};
    rs_buffer_format(&out, "'%d' %d %d %u %g %g %g 100%% ", 0, 10, G_MININT, G_MAXUINT, 0.1, -3.0,
                     0.1 + 0.2);
    rs_buffer_int(&out, G_MININT64);
    ck_assert_str_eq(rs_buffer_string(&out), "\"0\" 10 -2147483648 4294967295 0.1 -3 "
                                             "0.30000000000000004 100% -9223372036854775808");
}
END_TEST

START_TEST(text_stays_text_in_json)
{
    g_auto(RsBuffer) out = {0};
    rs_buffer_format(&out, "[%j, %j]", awkward, "\001 \xff");
    g_autoptr(cJSON) list = cJSON_Parse(rs_buffer_string(&out));
    ck_assert_str_eq(list->child->valuestring, awkward);
    ck_assert_str_eq(list->child->next->valuestring, "\001 \ufffd");
}
END_TEST

START_TEST(text_stays_text_in_xml)
{
    g_auto(RsBuffer) out = {0};
    rs_buffer_format(&out, "<a b='%x'>%x</a>", awkward, "\001 \xe9 \xef\xbf\xbf \xed\xa0\x80");
    xmlDoc *document = xmlReadMemory(out.bytes, (int)out.length, NULL, NULL, 0);
    ck_assert_ptr_nonnull(document);
    xmlNode *root = xmlDocGetRootElement(document);
    ck_assert_str_eq((char *)root->properties->children->content, awkward);
    ck_assert_str_eq((char *)root->children->content, "\ufffd \ufffd \ufffd \ufffd\ufffd\ufffd");
    xmlFreeDoc(document);
}
END_TEST

static void collect(const char *bytes, gsize length, gpointer data)
{
    g_string_append_len(data, bytes, (gssize)length);
}

START_TEST(a_draining_buffer_stays_small_and_loses_nothing)
{
    g_autoptr(GString) got = g_string_new(NULL);
    g_autoptr(GString) expected = g_string_new(NULL);
    g_auto(RsBuffer) out = {.drain = collect, .drain_data = got};
    for (int i = 0; i < 300000; i++) {
        rs_buffer_format(&out, "line %d\n", i);
        g_string_append_printf(expected, "line %d\n", i);
    }
    collect(out.bytes, out.length, got);
    ck_assert(g_string_equal(got, expected));
    ck_assert_uint_lt(out.capacity, expected->len / 3);
}
END_TEST

TEST_SUITE(numbers_are_written_whole, text_stays_text_in_json, text_stays_text_in_xml,
           a_draining_buffer_stays_small_and_loses_nothing)
