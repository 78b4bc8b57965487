version: 1
backlight_device: panel
bindings:
  - {when: {type: [idle, dim], surface: "m*"}, backlight: 20%}
  - {when: {region: a, type: tap, count: 2, fingers: 1}, key: [ctrl+Left, F5], cooldown: 2s}
  - {when: {gesture: drag}, step: {x: 0.5}, run: [echo, right]}
  - {when: {region: b}, step: {repeats: 1}, run: echo $TOUCHD_X, click: right}
  - {when: {phase: cancelled, reason: locked, inside: yes, direction: left}, backlight: off}
