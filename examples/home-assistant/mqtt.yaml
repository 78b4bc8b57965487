# With no 'id', each panel appears under its host's name.
broker: mqtt://homeassistant.local
username: panel
password_file: mqtt.password
regions: [screen]
