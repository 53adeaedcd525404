ui_files = run_command('sh', '-c', list, 'sh', '*.ui', '*.css', 'icons/*/*/*.svg', 'sprites/*', check: true).stdout().split()
resources = []
if ui_files.length() > 0
  entries = ''
  foreach file : ui_files
    entries += '<file>' + file + '</file>'
  endforeach
  resource_list = configure_file(output: 'roomsmith.gresource.xml', capture: true,
    command: ['echo', '<gresources><gresource prefix="/app/roomsmith/Roomsmith">' + entries + '</gresource></gresources>'])
  resources = import('gnome').compile_resources('resources', resource_list, c_name: 'rs')
endif
