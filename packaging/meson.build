app_id = 'app.roomsmith.Roomsmith'
datadir = get_option('datadir')
top = meson.project_source_root()

foreach folder : ['themes', 'rooms']
  install_subdir(top / folder, install_dir: datadir / 'roomsmith')
endforeach
install_subdir(top / 'docs', install_dir: datadir / 'doc/roomsmith', strip_directory: true)
install_data(top / 'LICENSE', install_dir: datadir / 'doc/roomsmith')

if for_windows
  subdir_done()
endif

install_data(top / 'ui' / app_id + '.desktop', install_dir: datadir / 'applications')
install_data(top / 'ui' / app_id + '.metainfo.xml', install_dir: datadir / 'metainfo')
install_data(top / 'ui' / app_id + '.mime.xml', install_dir: datadir / 'mime/packages',
  rename: app_id + '.xml')
install_data(top / 'ui/icons/scalable/apps' / app_id + '.svg',
  install_dir: datadir / 'icons/hicolor/scalable/apps')
meson.add_install_script('refresh-desktop', datadir)

install_data('completion.bash', install_dir: datadir / 'bash-completion/completions',
  rename: 'roomsmith')

programs += custom_target('man-page',
  output: 'roomsmith.1',
  command: [find_program('python3'), files('man_page.py'), roomsmith],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)
install_symlink('roomsmith-editor.1', pointing_to: 'roomsmith.1',
  install_dir: get_option('mandir') / 'man1')
