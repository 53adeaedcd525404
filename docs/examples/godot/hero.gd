extends CharacterBody2D
## Walks with the arrow keys, or to a click by the navigation region. Walls and pits stop it.

const SPEED := 90.0

## A direction to walk in, whatever lies there.
var push := Vector2.ZERO
var _has_goal := false

@onready var _agent: NavigationAgent2D = $Agent


func walk_to(goal: Vector2) -> void:
	_agent.target_position = goal
	_has_goal = true


func stop() -> void:
	_has_goal = false
	push = Vector2.ZERO


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed():
		walk_to(get_global_mouse_position())


func _physics_process(_delta: float) -> void:
	var direction := push + Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	if direction:
		_has_goal = false
	elif _has_goal and not _agent.is_navigation_finished():
		direction = global_position.direction_to(_agent.get_next_path_position())
	velocity = direction * SPEED
	move_and_slide()
