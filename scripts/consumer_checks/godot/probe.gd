extends SceneTree
## Writes a picture of each room in rooms.json, and all else that Godot made of them to report.json.

const Recipe := preload("res://recipe.gd")
const WALLS := 1

var _view: SubViewport
var _room: Node2D
var _tile: Vector2
var _report: Dictionary


func _initialize() -> void:
	var reports := {}
	for name: String in load("res://rooms.json").data:
		_open(name)
		(await _picture()).save_png("res://rooms/%s.png" % name)
		_report = {"colliders": _colliders(), "entities": _entities(), "faults": [], "tried": {}}
		_try_scenes()
		await _try_sorting()
		await _try_doors()
		(await _picture()).save_png("res://rooms/%s.sealed.png" % name)
		reports[name] = _report
		_view.free()
	FileAccess.open("res://report.json", FileAccess.WRITE).store_string(JSON.stringify(reports))
	quit()


func _open(name: String) -> void:
	_room = load("res://rooms/%s.tscn" % name).instantiate()
	_tile = _room.get_node("Markers").tile_set.tile_size
	# Our PNG has each animation's first frame.
	var atlas: TileSetAtlasSource = _room.get_child(0).tile_set.get_source(0)
	for i in atlas.get_tiles_count():
		atlas.set_tile_animation_frames_count(atlas.get_tile_id(i), 1)
	_view = SubViewport.new()
	_view.size = Vector2(_room.get_meta("size")) * _tile
	_view.transparent_bg = true
	_view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	_view.add_child(_room)
	root.add_child(_view)


func _picture() -> Image:
	await process_frame
	await RenderingServer.frame_post_draw
	return _view.get_texture().get_image()


func _expect(what: String, holds: bool, fault: String) -> void:
	_report.tried[what] = _report.tried.get(what, 0) + 1
	if not holds:
		_report.faults.append(fault)


func _colliders() -> Array:
	var found := []
	for body in _room.get_node("Colliders").get_children():
		for shape: CollisionPolygon2D in body.get_children():
			found.append([body.get_meta("kind"), _plain(Array(shape.polygon), body)])
	return found


## A value as our JSON has it.
func _plain(value: Variant, holder: Node) -> Variant:
	if value is Array:
		return value.map(_plain.bind(holder))
	if value is Vector2 or value is Vector2i:
		return [value.x, value.y]
	if value is Color:
		return "#" + value.to_html(value.a < 1)
	if value is NodePath:
		return _plain(holder.get_node(value), holder)
	if value is Path2D:
		var points := range(value.curve.point_count).map(value.curve.get_point_position)
		return _plain(points.map(func(at: Vector2): return at / _tile - Vector2(0.5, 0.5)), holder)
	return value.get_meta("id") if value is Node else value


func _size(entity: Node2D) -> Vector2:
	if not entity is Area2D:
		return Vector2.ZERO
	var shape := entity.get_node("Shape")
	if shape is CollisionShape2D:
		return shape.shape.get_rect().size
	var bounds := Rect2(shape.polygon[0], Vector2.ZERO)
	for point: Vector2 in shape.polygon:
		bounds = bounds.expand(point)
	return bounds.size if bounds.get_center().is_zero_approx() else Vector2.ZERO


func _entities() -> Array:
	var found := []
	for entity: Node2D in _room.get_node("Entities").get_children():
		var properties: Dictionary = entity.get_meta("properties").duplicate()
		for key: String in properties:
			properties[key] = _plain(properties[key], entity)
		var at := entity.position
		found.append([entity.get_meta("type"), at.x, at.y, properties, _plain(_size(entity), entity)])
	return found


## An instanced scene's script has each field that it exports.
func _try_scenes() -> void:
	for entity in _room.get_node("Entities").get_children():
		if not entity.scene_file_path:
			continue
		var properties: Dictionary = entity.get_meta("properties")
		var same := true
		for key: String in properties:
			if key in entity:
				same = same and _plain(entity.get(key), entity) == _plain(properties[key], entity)
		_expect("instanced scenes", same, "%s lacks one of %s" % [entity.name, properties])


## A square among the Actors covers the top of a tall tile from the south, and not from the north.
func _try_sorting() -> void:
	for layer in _room.get_children():
		if not layer is TileMapLayer or not layer.name.ends_with("_up1") or not layer.z_index:
			continue
		for cell: Vector2i in layer.get_used_cells().filter(_is_drawn.bind(layer)).slice(0, 2):
			var behind := await _count_shown(cell, cell.y + 0.5)
			var before := await _count_shown(cell, cell.y + 2.5)
			var what := "%s at %s hides %d pixels more of what is behind it"
			_expect("tall tiles", behind < before, what % [layer.name, cell, before - behind])


func _is_drawn(cell: Vector2i, layer: TileMapLayer) -> bool:
	var atlas: TileSetAtlasSource = layer.tile_set.get_source(0)
	var region := atlas.get_tile_texture_region(layer.get_cell_atlas_coords(cell))
	return not atlas.texture.get_image().get_region(region).is_invisible()


func _count_shown(cell: Vector2i, feet_row: float) -> int:
	var feet := Node2D.new()
	feet.position = Vector2(cell.x, feet_row) * _tile
	var square := ColorRect.new()
	square.color = Color.MAGENTA
	square.position = Vector2(cell) * _tile - feet.position
	square.size = _tile
	feet.add_child(square)
	_room.get_node("Actors").add_child(feet)
	var picture := (await _picture()).get_region(Rect2(Vector2(cell) * _tile, _tile))
	feet.free()
	var count := 0
	for y in picture.get_height():
		for x in picture.get_width():
			count += int(picture.get_pixel(x, y) == Color.MAGENTA)
	return count


func _settle() -> void:
	for frame in 4:
		await physics_frame


func _has_route(from: Vector2, to: Vector2) -> bool:
	var route := NavigationServer2D.map_get_path(_view.world_2d.navigation_map, from, to, true)
	var space := _view.world_2d.direct_space_state
	for i in route.size() - 1:
		if space.intersect_ray(PhysicsRayQueryParameters2D.create(route[i], route[i + 1])):
			_report.faults.append("the route %s meets a collider" % route)
	return route.size() > 0 and route[-1].distance_to(to) < 0.1


func _is_solid(at: Vector2) -> bool:
	var query := PhysicsPointQueryParameters2D.new()
	query.position = at
	query.collision_mask = WALLS
	return not _view.world_2d.direct_space_state.intersect_point(query).is_empty()


## Each door that leads out can be reached from inside until the recipe seals it.
func _try_doors() -> void:
	const INWARDS := {
		"north": Vector2.DOWN, "east": Vector2.LEFT, "south": Vector2.UP, "west": Vector2.RIGHT
	}
	var recipe := Recipe.new()
	await _settle()
	var doors := _room.get_node("Entities").get_children().filter(
		func(entity: Node): return entity.has_meta("seal_tiles")
	)
	for door: Node2D in doors:
		var inside: Vector2 = door.position + INWARDS[door.get_meta("properties").facing] * _tile
		_expect("routes", _has_route(inside, door.position), "no route into " + door.name)
		for other: Node2D in doors:
			_has_route(door.position, other.position)
	for door: Node2D in doors:
		var inside: Vector2 = door.position + INWARDS[door.get_meta("properties").facing] * _tile
		var was_solid := _is_solid(door.position)
		recipe.seal(_room, door)
		await _settle()
		var shut := _is_solid(door.position) and not _has_route(inside, door.position)
		_expect("seals", shut and not was_solid, "sealing does not shut " + door.name)
	recipe.free()
