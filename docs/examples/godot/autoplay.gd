extends SceneTree
## Plays the game by itself, says what happened, and exits with 1 if the hero does not get through.

const MOST_FRAMES := 20000

var _game: Node2D = load("res://game.tscn").instantiate()
var _frames := 0


func _initialize() -> void:
	root.add_child(_game)
	await _settle()
	var door: Node2D = _game.find("door", {"facing": "west"})
	if not await _is_stopped_by(door):
		printerr("The sealed door did not stop the hero")
		quit(1)
		return
	print("stopped by the sealed door")
	_game.entered.connect(_on_entered)
	_game.won.connect(_on_won)
	_head_for_goal()


func _physics_process(_delta: float) -> bool:
	_frames += 1
	if _frames == MOST_FRAMES:
		printerr("The hero is stuck in %s at %s" % [_game.room.name, _game.hero.position])
		quit(1)
	return false


## Godot takes some frames to put a room on its navigation map.
func _settle() -> void:
	var map := root.world_2d.navigation_map
	await physics_frame
	var region: RID = _game.room.get_node("Navigation").get_rid()
	var start: Vector2 = _game.find("start").position
	while (
		NavigationServer2D.map_get_iteration_id(map) == 0
		or NavigationServer2D.map_get_closest_point_owner(map, start) != region
	):
		await physics_frame


## Walks straight at the door for a second, which is enough to go through an open one.
func _is_stopped_by(door: Node2D) -> bool:
	var hero: CharacterBody2D = _game.hero
	hero.push = hero.position.direction_to(door.position)
	for frame in Engine.physics_ticks_per_second:
		await physics_frame
	hero.stop()
	var hit := hero.get_last_slide_collision()
	return hit != null and hit.get_collider() == door.get_node("Seal")


func _head_for_goal() -> void:
	await _settle()
	_game.hero.walk_to(_game.goal.global_position)


func _on_entered(room: Node2D) -> void:
	print("entered ", room.name)
	_head_for_goal()


func _on_won() -> void:
	print("took the amulet")
	quit()
