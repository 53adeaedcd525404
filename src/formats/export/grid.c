#include "formats/export/grid.h"

/* A number and its comma, copied as one word. */
typedef struct {
    char text[7];
    guint8 length;
} Word;

/* Ten digits and a comma. */
#define LONGEST_ID 11

static Word word_for(int number)
{
    Word word = {.length = 2};
    for (int left = number; left >= 10; left /= 10)
        word.length++;
    word.text[word.length - 1] = ',';
    for (int i = word.length - 2; i >= 0; i--, number /= 10)
        word.text[i] = (char)('0' + number % 10);
    return word;
}

static inline char *put_word(char *at, const Word *word)
{
    gsize length = word->length;
    memcpy(at, word, sizeof *word);
    return at + length;
}

static char *put_turned(char *at, RsCell cell)
{
    guint32 id = rs_cell_tiled_id(cell);
    int digits = id >= 1000000000 ? 10 : 9;
    for (int i = digits - 1; i >= 0; i--, id /= 10)
        at[i] = (char)('0' + id % 10);
    at[digits] = ',';
    return at + digits + 1;
}

static gpointer make_piece_words(const RsExportRoom *export)
{
    Word *words = g_new(Word, export->theme->piece_count + 1);
    for (int piece = 0; piece <= export->theme->piece_count; piece++)
        words[piece] = word_for(piece);
    return words;
}

static char *put_row(char *at, const RsCell *cells, int count, const Word *words)
{
    const guint64 turn_bits = 0x0001000100010001U * (RsCell)~RS_THEME_MAX_PIECES;
    int x = 0;
    while (x < count) {
        guint64 four = turn_bits;
        if (x + 4 <= count)
            memcpy(&four, cells + x, sizeof four);
        if (four == 0) {
            static const char zeros[] = "0,0,0,0,";
            memcpy(at, zeros, sizeof zeros - 1);
            at += sizeof zeros - 1;
            x += 4;
        } else if ((four & turn_bits) == 0) {
            at = put_word(put_word(at, &words[cells[x]]), &words[cells[x + 1]]);
            at = put_word(put_word(at, &words[cells[x + 2]]), &words[cells[x + 3]]);
            x += 4;
        } else {
            RsCell cell = cells[x++];
            at = rs_cell_turn(cell) ? put_turned(at, cell) : put_word(at, &words[cell]);
        }
    }
    return at;
}

/* Takes the row that ends at `at`, with `between` in the place of its last comma. */
static void end_row(RsBuffer *out, char *at, const char *between)
{
    for (at--; *between; between++)
        *at++ = *between;
    out->length = at - out->bytes;
}

void rs_export_grid_layer(RsExportRoom *export, int layer, const char *between, RsBuffer *out)
{
    static const RsExportCache piece_words = {make_piece_words, g_free};
    const Word *words = rs_export_room_cached(export, &piece_words);
    int width = export->finished->width, height = export->finished->height;
    gsize most = width * LONGEST_ID + strlen(between);
    for (int y = 0; y < height; y++) {
        const RsCell *cells = export->finished->layers[layer] + y * width;
        char *end = put_row(rs_buffer_reserve(out, most), cells, width, words);
        end_row(out, end, y + 1 < height ? between : "");
    }
}

void rs_export_grid_numbered(const RsRoom *room, const int *numbers, const char *between,
                             RsBuffer *out)
{
    Word words[RS_MARKERS_MAX];
    for (int marker = 0; marker < room->markers->count; marker++)
        words[marker] = word_for(numbers[marker]);
    int width = room->width;
    gsize most = width * sizeof(Word) + strlen(between);
    for (int y = 0; y < room->height; y++) {
        const guint8 *cells = room->cells + y * width;
        char *at = rs_buffer_reserve(out, most);
        for (int x = 0; x < width; x++)
            at = put_word(at, &words[cells[x]]);
        end_row(out, at, y + 1 < room->height ? between : "");
    }
}

void rs_export_grid_markers(RsExportRoom *export, int first, const char *between, RsBuffer *out)
{
    int numbers[RS_MARKERS_MAX] = {0};
    for (int marker = 1; marker < RS_MARKERS_MAX; marker++)
        numbers[marker] = first + marker - 1;
    rs_export_grid_numbered(export->room, numbers, between, out);
}
