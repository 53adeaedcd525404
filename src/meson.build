# The C files of each folder, without ".c". On Windows, NAME_windows.c takes the place of NAME_unix.c.
core_files = {
  'base': ['array', 'error', 'grid', 'hash', 'image', 'parallel', 'sheet_grid'],
  'io': [
    'buffer', 'file', 'json', 'json_original', 'json_print', 'json_scan', 'json_splice', 'lock',
    'monitor', 'png_bands', 'png_read', 'png_write', 'process_unix', 'system_unix', 'text',
    'watch_unix', 'write', 'xml', 'yaml_tree',
  ],
  'model': [
    'door', 'entity', 'field', 'flood', 'ids', 'kinds', 'kinds_read', 'library', 'markers',
    'markers_write', 'move', 'object', 'object_line', 'parts', 'pin', 'region', 'reserved',
    'roll_line', 'rolls', 'room', 'room_header', 'room_move', 'room_outcomes', 'room_read',
    'room_source', 'room_write', 'settings', 'value', 'words',
  ],
  'roll': ['choice', 'count', 'possible', 'roll', 'throw', 'throw_cells'],
  'theme': [
    'compile_atlas', 'compile_drawing', 'compile_kinds', 'compile_layers', 'compile_layout',
    'compile_markers', 'compile_objects', 'compile_pattern', 'compile_rules', 'compile_sets',
    'compile_sheets', 'compile_source', 'compile_stamps', 'compile_tiles', 'compile_wang',
    'extends', 'layout', 'program', 'renumber', 'roles', 'theme', 'tileset', 'tileset_json',
    'tileset_xml',
  ],
  'resolve': [
    'chance', 'colliders', 'doors', 'entities', 'explain', 'finished', 'glance', 'overhang',
    'overlays', 'pass', 'pins', 'plain', 'role', 'seals', 'stamps', 'window',
  ],
  'check': [
    'blind_doors', 'check', 'corners', 'fields', 'format', 'gates', 'gates_read', 'inspection',
    'near_misses', 'objects', 'outline', 'problem', 'proof', 'reach', 'roll_cells', 'roll_items',
    'roll_ways', 'rolls', 'search', 'starts', 'steps', 'themed', 'walk', 'winnable',
  ],
  'render': ['label', 'marker_art', 'png_renderer', 'render'],
  'formats/export': [
    'csv', 'export_room', 'exporter', 'godot', 'godot_entities', 'godot_navigation', 'godot_shapes',
    'godot_values', 'grid', 'json', 'ldtk', 'ldtk_defs', 'ldtk_fields', 'ldtk_owners',
    'ldtk_properties', 'png', 'tiled', 'tileset', 'tmj', 'tmx', 'unity', 'values',
  ],
  'formats/import': [
    'csv', 'godot', 'godot_nodes', 'godot_objects', 'godot_text', 'godot_tiles', 'importer', 'ldtk',
    'ldtk_entities', 'legend', 'other_formats', 'outlines', 'png', 'room', 'scene',
    'scene_instances', 'signs', 'signs_guess', 'source', 'source_map', 'stock_legends', 'swaps',
    'swaps_crawl', 'tally', 'text', 'text_angband', 'text_crawl', 'tile_map', 'tile_map_draw',
    'tiled', 'tiled_cells', 'tiled_node', 'tiled_objects', 'tiled_project', 'tiled_tiles', 'unity',
    'unity_assets', 'unity_overrides', 'unity_prefabs', 'unity_tilemap',
  ],
  'authoring': [
    'layout_guide', 'learn', 'learn_art', 'learn_backdrop', 'learn_block', 'learn_cells',
    'learn_choice', 'learn_faces', 'learn_fades', 'learn_gaps', 'learn_layout', 'learn_line_rules',
    'learn_lines', 'learn_names', 'learn_patches', 'learn_pattern', 'learn_print', 'learn_restack',
    'learn_rules', 'learn_tree', 'learn_views', 'sheet_guess', 'sheet_match', 'teach', 'theme_new',
    'tileset_sheet',
  ],
  'dungeon': [
    'architect', 'casting', 'cave', 'cellular_architect', 'corridor', 'deck', 'demand', 'draw',
    'drunkard_architect', 'dungeon', 'fit', 'footprint', 'free_floor', 'graph', 'graph_architect',
    'grid_architect', 'grow_architect', 'growth', 'level', 'level_proof', 'locks', 'long_loop',
    'manifest', 'modules', 'node_options', 'paint', 'passages', 'plan', 'planar', 'progression',
    'recipe', 'rolling', 'rules', 'scatter_architect', 'shared_doors', 'site', 'sketch', 'spawns',
    'stairs', 'stock', 'strip', 'survey', 'tally', 'unique', 'unusable', 'where',
  ],
  'play': [
    'action', 'board', 'bot', 'bot_cards', 'bot_grid', 'card_mode', 'cards', 'chambers', 'course',
    'effect', 'effect_add_card', 'effect_attack', 'effect_bury', 'effect_damage', 'effect_drop',
    'effect_feed', 'effect_heal', 'effect_loot', 'effect_reveal', 'effect_spawn',
    'effect_strengthen', 'effect_upgrade_card', 'effect_wield', 'event', 'game', 'game_data',
    'grid_mode', 'hunt', 'keyword', 'locks', 'mermaid', 'objects', 'patrol', 'populate', 'resume',
    'roam', 'route', 'sight', 'table', 'thing', 'trial', 'waves',
  ],
  'batch': [
    'bulk', 'contact_sheet', 'contents', 'dungeon_export', 'export', 'export_group', 'export_ids',
    'export_plan', 'export_record', 'export_run', 'export_stamps', 'filter', 'guard', 'import',
    'import_account', 'import_edits', 'import_fields', 'import_kinds', 'import_learn',
    'import_legend', 'import_markers', 'import_objects', 'import_own', 'import_rolls',
    'import_write', 'journal', 'journal_file', 'kinds_change', 'kinds_edit', 'kinds_edit_set',
    'kinds_plan', 'output', 'report', 'room_edit', 'room_edit_close', 'room_edit_header',
    'room_edit_kinds', 'room_edit_objects', 'room_edit_thicken', 'room_edit_widen', 'summary',
  ],
  'session': ['preferences', 'session'],
  'session/document': ['document', 'documents', 'draft', 'drafts', 'json_document', 'old_drafts'],
  'session/library': [
    'catalog', 'engines', 'import_choices', 'import_result', 'kinds_document', 'library_change',
    'library_history', 'library_markers', 'library_plan', 'library_rename', 'markers_document',
    'open_library', 'references', 'references_recipe', 'references_room', 'references_theme',
    'room_item', 'starter',
  ],
  'session/play': ['play_order', 'playtest', 'replay', 'scenery'],
  'session/recipe': [
    'drawn_graph', 'dungeon_preview', 'fault', 'graph_edits', 'graph_json', 'key_colours',
    'recipe_editing', 'recipe_json', 'typed_value',
  ],
  'session/room': [
    'clip', 'history', 'object_outline', 'object_selection', 'object_view', 'owner', 'painter',
    'pointing', 'review', 'roll_edits', 'room_document', 'run', 'selection', 'slot_edits', 'tool',
    'tool_brush', 'tool_decorate', 'tool_ellipse', 'tool_eraser', 'tool_fill', 'tool_inspect',
    'tool_line', 'tool_object', 'tool_part', 'tool_pick', 'tool_point', 'tool_rectangle',
    'tool_room', 'tool_select', 'tool_shape',
  ],
  'session/theme': [
    'likeness', 'pin_tile', 'sheet_replacement', 'sheet_use', 'studio', 'studio_pick', 'theme_art',
    'theme_collider', 'theme_document', 'theme_door', 'theme_field', 'theme_field_table',
    'theme_json', 'theme_marker', 'theme_pattern', 'theme_picture', 'theme_review', 'theme_rule',
    'theme_sample', 'theme_save', 'theme_sheet', 'theme_slot', 'theme_teaching', 'theme_text',
    'theme_wall',
  ],
}
cli_files = {
  'cli': [
    'check', 'dungeon', 'edit', 'edit_kinds', 'explain', 'export', 'import', 'inputs', 'list',
    'main', 'play', 'query', 'roll', 'sheet', 'sheet_options', 'theme', 'verb',
  ],
}
editor_files = {
  'editor': [
    'access', 'application', 'chooser', 'dialog', 'display', 'drawing', 'field_control', 'keys',
    'kind_icon', 'main_window', 'menu', 'prompts', 'raster', 'swatch', 'text_list', 'texture',
    'viewport', 'viewport_glance', 'viewport_input', 'viewport_marks', 'window_actions',
    'workspace',
  ],
  'editor/dungeon': [
    'dungeon_page', 'gate_art', 'graph_canvas', 'graph_editor', 'graph_picture', 'key_shelf',
    'level_form', 'level_list', 'level_marks', 'level_report', 'level_view', 'link_form',
    'node_form', 'rule_list', 'setting_control', 'survey_dialog',
  ],
  'editor/library': [
    'bulk_dialog', 'bulk_objects', 'changes', 'check_dialog', 'contact_sheet_dialog',
    'export_dialog', 'filter_panel', 'import_dialog', 'import_legend', 'import_views',
    'kinds_dialog', 'kinds_form', 'legend_list', 'library_actions', 'library_page', 'marker_choice',
    'markers_dialog', 'name_dialog', 'new_library_dialog', 'room_actions', 'room_card', 'room_list',
    'room_order', 'side_pane', 'tags_dialog', 'theme_chips', 'thumbnails',
  ],
  'editor/play': [
    'card', 'card_table', 'card_track', 'cast', 'controls', 'event_tree', 'heat_view', 'hud',
    'launch', 'lighting', 'minimap', 'play_page', 'props', 'scene', 'sprites', 'stage',
  ],
  'editor/room': [
    'canvas', 'cell_form', 'field_rows', 'object_art', 'object_form', 'object_layer', 'object_menu',
    'odds_list', 'overlay', 'palette', 'part_palette', 'part_users', 'problem_list',
    'property_list', 'roll_art', 'roll_bar', 'roll_commands', 'roll_dialog', 'room_commands',
    'room_form', 'room_page', 'slot_form', 'tile_picker',
  ],
  'editor/studio': [
    'art_pane', 'collider_pad', 'copy_dialog', 'drawing_pane', 'field_form', 'marker_bar',
    'offset_pad', 'overhang', 'pad', 'pane', 'pattern_pane', 'preview_pane', 'replace_sheet_dialog',
    'review_pane', 'sheet_pane', 'slot_pane', 'studio_page', 'teach_pane', 'theme_pane',
    'tile_grid', 'variant_pane',
  ],
}

sources = {}
foreach part, folders : {'core': core_files, 'cli': cli_files, 'editor': editor_files}
  found = []
  foreach folder, stems : folders
    foreach stem : stems
      found += files(folder / (for_windows ? stem.replace('_unix', '_windows') : stem) + '.c')
    endforeach
  endforeach
  sources += {part: found}
endforeach

if for_windows
  sources += {'core': sources['core'] + files('io/glib_windows.c')}
endif

configure_file(output: 'install_paths.h', configuration: {
  'RS_INSTALLED_DATA': '"@0@"'.format(get_option('prefix') / get_option('datadir') / 'roomsmith'),
  'RS_CHECKOUT': '"@0@"'.format(meson.project_source_root()),
})

core = static_library('core', sources['core'], dependencies: core_deps, c_pch: core_pch,
  gnu_symbol_visibility: 'hidden')
core_dep = declare_dependency(link_with: core, include_directories: include_directories('.'),
  dependencies: core_deps)

# Linked whole, since nothing refers to the resources by name.
editor = static_library('editor', sources['editor'], resources, dependencies: [core_dep, gtk_deps],
  c_pch: editor_pch)
editor_dep = declare_dependency(link_whole: editor, dependencies: [core_dep, gtk_deps])
