#include "cli/edit_kinds.h"

#include "base/error.h"
#include "batch/kinds_change.h"
#include "cli/verb.h"

/* Values and fields come before their owners, so that every flag uses the old names of those. */
static const struct {
    const char *flag, *form, *help;
    RsKindsVerb verb;
    RsKindsPart part;
} flags[RS_EDIT_KINDS_FLAGS] = {
    {"rename-value", "ENUM.OLD=NEW", "Rename a value of an enum", RS_KINDS_RENAME, RS_KINDS_VALUE},
    {"remove-value", "ENUM.VALUE", "Remove a value of an enum", RS_KINDS_REMOVE, RS_KINDS_VALUE},
    {"field-type", "KIND.FIELD=TYPE", "Change a field's type; TYPE[] is a list", RS_KINDS_SET,
     RS_KINDS_FIELD},
    {"remove-field", "KIND.FIELD", "Remove a field and its values", RS_KINDS_REMOVE,
     RS_KINDS_FIELD},
    {"rename-field", "KIND.OLD=NEW", "Rename a field; room.OLD is a room field", RS_KINDS_RENAME,
     RS_KINDS_FIELD},
    {"remove-enum", "ENUM", "Remove an enum; its fields become texts", RS_KINDS_REMOVE,
     RS_KINDS_ENUM},
    {"rename-enum", "OLD=NEW", "Rename an enum", RS_KINDS_RENAME, RS_KINDS_ENUM},
    {"remove-kind", "KIND", "Remove a kind and its objects", RS_KINDS_REMOVE, RS_KINDS_KIND},
    {"rename-kind", "OLD=NEW", "Rename a kind", RS_KINDS_RENAME, RS_KINDS_KIND},
};

void rs_edit_kinds_add_options(RsEditKinds *typed, GArray *entries)
{
    for (int i = 0; i < RS_EDIT_KINDS_FLAGS; i++) {
        GOptionEntry entry = {
            flags[i].flag, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &typed->words[i], flags[i].help,
            flags[i].form};
        g_array_append_val(entries, entry);
    }
}

/* Ends the owner in "OWNER.NAME", and returns the name; NULL when there is no such dot. */
static char *split(char *word)
{
    char *dot = strchr(word, '.');
    if (!dot || dot == word || !dot[1])
        return NULL;
    *dot = '\0';
    return dot + 1;
}

/* The edit borrows from `word`, which is cut up. */
static gboolean read_edit(int flag, char *word, RsKindsEdit *edit)
{
    *edit = (RsKindsEdit){flags[flag].verb, flags[flag].part, .name = word, .key = "type"};
    char *equals = strchr(word, '=');
    if (!g_utf8_validate(word, -1, NULL) ||
        (edit->verb != RS_KINDS_REMOVE && (!equals || !equals[1])))
        return FALSE;
    if (edit->verb != RS_KINDS_REMOVE) {
        *equals = '\0';
        edit->text = equals + 1;
    }
    if (edit->part == RS_KINDS_FIELD || edit->part == RS_KINDS_VALUE) {
        edit->owner = word;
        edit->name = split(word);
    }
    return edit->name && *edit->name;
}

int rs_edit_kinds_count(const RsEditKinds *typed)
{
    int count = 0;
    for (int i = 0; i < RS_EDIT_KINDS_FLAGS; i++) {
        for (GStrv word = typed->words[i]; word && *word; word++, count++) {
            g_autofree char *copy = g_strdup(*word);
            if (!read_edit(i, copy, &(RsKindsEdit){0})) {
                rs_verb_misuse(&rs_verb_edit, "--%s takes %s, not \"%s\"", flags[i].flag,
                               flags[i].form, *word);
                return -1;
            }
        }
    }
    return count;
}

/* A kind's or an enum's name may hold dots, and "room" stands for rooms unless it is a kind with
 * that field. */
static void settle_owner(const RsKinds *kinds, RsKindsEdit *edit, char *word)
{
    while (edit->owner && !rs_kinds_find(kinds, word) && !rs_kinds_edit_enum(kinds, word) &&
           !g_str_equal(word, "room") && strchr(edit->name, '.')) {
        char *name = word + strlen(word) + 1;
        name[-1] = '.';
        char *dot = strchr(name, '.');
        *dot = '\0';
        edit->name = dot + 1;
    }
    if (edit->part == RS_KINDS_FIELD && g_str_equal(word, "room") &&
        !rs_kind_field(rs_kinds_find(kinds, word), edit->name))
        edit->owner = NULL;
}

RsBulk *rs_edit_kinds_plan(const RsEditKinds *typed, const RsLibrary *library, GError **error)
{
    g_autofree char *path = rs_library_find_file(library->folder, RS_KINDS_FILE);
    if (!path) {
        rs_error_at(error, library->folder, 0, 0, "there is no %s at or above this folder",
                    RS_KINDS_FILE);
        return NULL;
    }
    g_autoptr(RsKinds) old = rs_kinds_load(path, error);
    if (!old)
        return NULL;
    g_autoptr(cJSON) json = cJSON_Duplicate(old->json, TRUE);
    for (int i = 0; i < RS_EDIT_KINDS_FLAGS; i++) {
        for (GStrv word = typed->words[i]; word && *word; word++) {
            g_autofree char *copy = g_strdup(*word);
            g_autoptr(cJSON) before = json;
            RsKindsEdit edit;
            read_edit(i, copy, &edit);
            settle_owner(old, &edit, copy);
            if (!(json = rs_kinds_edit_apply(before, &edit, error))) {
                rs_error_locate(error, path, 0, 0);
                return NULL;
            }
        }
    }
    g_autoptr(RsKindsChange) change = rs_kinds_change_new(old, json, path, error);
    return change ? rs_kinds_change_plan(change, library->root, error) : NULL;
}
