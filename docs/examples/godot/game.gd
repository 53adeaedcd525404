extends Node2D
## From the gatehouse, down the stairs of each level, to the amulet.

signal entered(room: Node2D)
signal won

const Hero := preload("res://hero.gd")
const REACH := 8.0

var hero: Hero = preload("res://hero.tscn").instantiate()
var room: Node2D
## The entity that leads on.
var goal: Node2D
var _scenes: Array[String] = ["res://yard/gatehouse.tscn"]


func _ready() -> void:
	var dungeon: Dictionary = load("res://levels/dungeon.json").data
	for level: Dictionary in dungeon.levels:
		_scenes.append("res://levels/%s.tscn" % level.file.get_basename())
	_enter_next()
	seal(find("door", {"facing": "west"}))
	goal = find("door", {"facing": "east"})


func _physics_process(_delta: float) -> void:
	if hero.global_position.distance_to(goal.global_position) > REACH:
		return
	if goal.get_meta("properties").get("kind") == "amulet":
		set_physics_process(false)
		hero.stop()
		var banner := Label.new()
		banner.text = "The amulet!"
		banner.position = Vector2(-45, -44)
		banner.z_index = 1
		hero.add_child(banner)
		won.emit()
	else:
		_enter_next()
		goal = find("end")
		entered.emit(room)


## The room's first entity of that type that has those properties.
func find(type: String, properties := {}) -> Node2D:
	for entity: Node2D in room.get_node("Entities").get_children():
		var own: Dictionary = entity.get_meta("properties")
		if entity.get_meta("type") == type and own.merged(properties, true) == own:
			return entity
	return null


func seal(door: Node2D) -> void:
	door.set_meta("sealed", true)
	door.get_node("Navigation").enabled = false
	for patch: Node in [door] + door.find_children("With*", "Node2D", false):
		var others: Array = patch.get_meta("doors", [])
		if not others.all(func(path): return patch.get_node(path).has_meta("sealed")):
			continue
		for tile: Array in patch.get_meta("seal_tiles"):
			room.get_node(tile[0]).set_cell(tile[1], tile[2], tile[3], tile[4])
		for shape in patch.get_node("Seal").get_children():
			shape.set_deferred("disabled", false)
		patch.get_node("Occluders").show()


func _enter_next() -> void:
	if room:
		hero.get_parent().remove_child(hero)
		room.free()
	room = load(_scenes.pop_front()).instantiate()
	add_child(room)
	hero.stop()
	hero.position = find("start").position
	room.get_node("Actors").add_child(hero)
