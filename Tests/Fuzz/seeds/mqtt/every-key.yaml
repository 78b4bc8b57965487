broker: mqtts://[::1]:8883/
ca_file: ca.pem
username: panel
password_file: /etc/touchd/mqtt.password
id: hall
regions: ["scene-*", "[a-c]?", doorbell]
