/* A US keyboard layout, for running the editor under Wine. GTK reads its keys from such a DLL, and
 * Wine 8 has none. It is never shipped. */
#include <windows.h>

typedef struct {
    BYTE key, follows_caps_lock;
    WCHAR characters[2];
} Key;

static Key keys[64];
static BYTE modifier_bits[] = {VK_SHIFT, 1, VK_CONTROL, 2, VK_MENU, 4, 0, 0};
static struct {
    BYTE *bits;
    WORD most;
    BYTE levels[2];
} modifiers = {modifier_bits, 1, {0, 1}};
static struct {
    Key *keys;
    BYTE levels, size;
} key_tables[2] = {{keys, 2, sizeof *keys}};
static void *layout[16] = {&modifiers, key_tables};

__declspec(dllexport) void *KbdLayerDescriptor(void)
{
    /* Three bytes a key: its code, its character, and that with Shift. */
    const char *other = "00)11!22@33#44$55%66^77&88*99(   \xba;:\xbb=+\xbc,<\xbd-_\xbe.>\xbf/?"
                        "\xc0`~\xdb[{\xdc\\|\xdd]}\xde'\"";
    int count = 0;
    for (; count < 26; count++)
        keys[count] = (Key){'A' + count, 1, {'a' + count, 'A' + count}};
    for (; *other; other += 3)
        keys[count++] = (Key){other[0], 0, {other[1], other[2]}};
    return layout;
}
