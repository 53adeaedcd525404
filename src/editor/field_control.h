/* One control for a field (model/field.h) and its text: a spin button, a switch, a drop-down, a
 * colour, an entry, or a list of those. What is typed counts on Return, or once the focus leaves.
 * An emptied control holds no value, and shows the field's default.
 *
 * Signals, with the arguments that follow the control:
 *   "changed" ()               The user gave it another value.
 *   "refused" (const char *)   What was typed does not fit the field, for that cause.
 *   "activate" ()              Return was pressed in it.
 *   "pick" ()                  The button that rs_field_control_offer_pick() adds was clicked. */
#pragma once

#include "model/field.h"

#include <gtk/gtk.h>

#define RS_TYPE_FIELD_CONTROL (rs_field_control_get_type())
G_DECLARE_FINAL_TYPE(RsFieldControl, rs_field_control, RS, FIELD_CONTROL, GtkBox)

/* It keeps its own copy of `field`, and at first holds no value. */
RsFieldControl *rs_field_control_new(const RsField *field);

/* Neither emits "changed". NULL is no value. A text that does not fit the field shows as a mistake.
 * Setting what it holds already leaves typing undisturbed. */
void rs_field_control_set_text(RsFieldControl *self, const char *text);
/* It stands for several things whose values differ. */
void rs_field_control_set_mixed(RsFieldControl *self);
/* The value, in its clean form if the user gave it; NULL for none. Borrowed. */
const char *rs_field_control_text(RsFieldControl *self);
/* Hands over what is being typed, now. */
void rs_field_control_commit(RsFieldControl *self);

/* Gives a cell, a path or a ref a button that asks to point at its value. Others stay as they are.
 */
void rs_field_control_offer_pick(RsFieldControl *self);
/* Shows that button as pressed, or not. */
void rs_field_control_set_picking(RsFieldControl *self, gboolean picking);
