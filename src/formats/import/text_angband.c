/* Angband's records of "D:" lines: its vaults, and its room templates, which vary. */
#include "formats/import/swaps.h"
#include "formats/import/text_reader.h"

#define MOST_DOORS 99

typedef struct {
    gboolean is_template;
    int doors; /* one of the digits up to this is a door, and the others are wall */
} Record;

static int count_cells(const RsTextReader *reader, const RsSourceGrid *grid, char character)
{
    guint symbol =
        GPOINTER_TO_UINT(g_hash_table_lookup(reader->places, GINT_TO_POINTER(character)));
    int count = 0;
    for (int i = 0; symbol && i < grid->width * grid->height; i++)
        count += grid->cells[i] == symbol;
    return count;
}

/* `keys` that the grid lacks are passed over. With none left there is no swap, and it is NULL. */
static RsSwap *add_swap(RsTextReader *reader, RsSourceGrid *grid, const char *keys, char like,
                        const char *outcomes)
{
    RsSwap *swap = NULL;
    for (; *keys; keys++) {
        if (!count_cells(reader, grid, *keys))
            continue;
        swap = swap ? swap : rs_swaps_add(grid->swaps);
        g_array_append_vals(swap->keys, &(guint16){rs_text_reader_swap_symbol(*keys, reader)}, 1);
    }
    if (!swap)
        return NULL;
    swap->like = rs_text_reader_swap_symbol(like, reader);
    RsSwapShare *share = rs_swap_add_share(swap, RS_SWAP_REST, TRUE);
    for (; *outcomes; outcomes++)
        g_array_append_vals(share->outcomes,
                            &(RsSwapOutcome){rs_text_reader_swap_symbol(*outcomes, reader), 1}, 1);
    return swap;
}

static void add_swaps(RsTextReader *reader, RsSourceGrid *grid, int doors)
{
    grid->swaps = rs_swaps_new();
    /* One roll cannot make "x" wall or floor and ")" wall or door, so ")" opens as floor. */
    add_swap(reader, grid, ")", '+', "x");
    RsSwap *walls = add_swap(reader, grid, "x)", '.', "#.");
    if (walls)
        g_array_index(g_array_set_size(walls->keys, 1), guint16, 0) =
            rs_text_reader_swap_symbol('x', reader);
    rs_tally_add(reader->source->left_out,
                 count_cells(reader, grid, '(') + count_cells(reader, grid, ')'), "optional door",
                 "that became an opening", grid->name);
    if (doors == 0)
        return;
    static const char digits[] = "123456";
    g_autofree char *chosen = g_strndup(digits, doors), *dealt = g_strnfill(doors, '#');
    *dealt = '+';
    add_swap(reader, grid, digits + strlen(chosen), '+', "#");
    RsSwap *shuffle = add_swap(reader, grid, chosen, '+', dealt);
    if (shuffle)
        shuffle->block = 1;
}

static gboolean finish_record(RsTextReader *reader, Record *record, GError **error)
{
    GPtrArray *grids = reader->source->grids;
    guint before = grids->len;
    if (!rs_text_reader_finish_grid(reader, error))
        return FALSE;
    if (record->is_template && grids->len > before)
        add_swaps(reader, grids->pdata[before], record->doors);
    *record = (Record){0};
    return TRUE;
}

static int read_number(const RsLine *line, int most)
{
    g_autofree char *value = rs_text_reader_value(line);
    return (int)MIN(g_ascii_strtoull(value, NULL, 10), (guint64)most);
}

gboolean rs_text_read_angband(RsTextReader *reader, const char *text, GError **error)
{
    Record record = {0};
    reader->indent = 2;
    for (RsLine line = {.next = text}; rs_text_next_line(&line);) {
        if (rs_text_reader_starts(&line, "name:")) {
            if (!finish_record(reader, &record, error))
                return FALSE;
            reader->name = rs_text_reader_value(&line);
        } else if (rs_text_reader_starts(&line, "columns:")) {
            reader->columns = read_number(&line, G_MAXUINT16);
        } else if (rs_text_reader_starts(&line, "doors:")) {
            record = (Record){TRUE, read_number(&line, MOST_DOORS)};
        } else if (rs_text_reader_starts(&line, "type:")) {
            g_autofree char *type = rs_text_reader_value(&line);
            if (g_ascii_isdigit(*type))
                record.is_template = TRUE;
            else
                g_string_assign(reader->tags, g_strdelimit(type, " ", '-'));
        } else if (rs_text_reader_starts(&line, "D:") &&
                   !rs_text_reader_add_row(reader, &line, error)) {
            return FALSE;
        }
    }
    return finish_record(reader, &record, error);
}
