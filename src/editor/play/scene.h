/* The level around the player, lit by what they see, through a camera that follows. */
#pragma once

#include "editor/play/stage.h"

#define RS_TYPE_SCENE (rs_scene_get_type())
G_DECLARE_FINAL_TYPE(RsScene, rs_scene, RS, SCENE, GtkWidget)

/* It borrows `stage` for good. */
void rs_scene_set_stage(RsScene *self, const RsStage *stage);

/* Call it for each frame while there is a game. */
void rs_scene_advance(RsScene *self, double seconds);
/* Shows what an event did to someone's health. */
void rs_scene_notice(RsScene *self, const RsEvent *event);
void rs_scene_zoom_by(RsScene *self, int steps);
