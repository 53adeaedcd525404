resources = import('gnome').compile_resources('resources', 'roomsmith.gresource.xml', c_name: 'rs')
