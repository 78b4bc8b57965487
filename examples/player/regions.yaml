# The whole look of the player. touchd reads the places, and player.py draws each region by its `data`.
size: [800, 480]
physical_size: [154, 86]

regions:
  - {name: background, data: {fill: "#12141c"}}
  - {name: rail, frame: [0, 0, 200, 100%], data: {fill: "#181b26"}}

  - name: library
    children:
      - {name: library-mark, frame: [16, 20, 168, 56], shape: &soft {type: rounded_rect, radius: 14}, data: &mark {fill: "#2b3044"}}
      - name: tracks
        frame: [216, 20, 568, 348]
        grid: {row_height: 56, gap: 6}
        gestures: [scroll]
        # The program makes a row of one of these for each track.
        data:
          row: {shape: *soft, gestures: [press], data: {fill: "#1d2130", padding: 20, size: 19}}
          current: {shape: *soft, gestures: [press], data: {fill: "#f2663a", padding: 20, size: 19}}

  - name: playing
    enabled: false
    children:
      - {name: playing-mark, frame: [16, 84, 168, 56], shape: *soft, data: *mark}
      - name: record
        frame: [240, 60, 260, 260]
        shape: circle
        data: {fill: "#2b3044"}
        children:
          - {name: grooves, frame: [0, 0, 85%, 85%], anchor: center, shape: circle, data: {fill: "#1d2130"}}
          - {name: label, frame: [0, 0, 38%, 38%], anchor: center, shape: circle, data: &accent {fill: "#f2663a"}}
          - {name: hole, frame: [0, 0, 12, 12], anchor: center, shape: circle, data: {fill: "#12141c"}}
      - {name: title, frame: [520, 130, 270, 50], data: {text: "{title}", size: 26}}
      - {name: remove, frame: [565, 210, 180, 56], shape: capsule, gestures: [press], data: {fill: "#2b3044", text: Remove}}

  - {name: show-library, frame: [16, 20, 168, 56], gestures: [press], data: {text: Library, padding: 18}}
  - {name: show-playing, frame: [16, 84, 168, 56], gestures: [press], data: {text: Now playing, padding: 18}}

  - name: bar
    frame: [0, 0, 100%, 96]
    anchor: bottom
    data: {fill: "#232838"}
    children:
      - name: toggle
        frame: [24, 0, 64, 64]
        anchor: left
        shape: circle
        hit_slop: 2mm
        gestures: [press]
        data: *accent
        children:
          - name: play-icon
            shape: {type: polygon, points: [[25, 19], [25, 45], [47, 32]]}
            data: &white {fill: "#ffffff"}
          - name: pause-icon
            enabled: false
            children:
              - {name: pause-left, frame: [-7, 0, 8, 24], anchor: center, data: *white}
              - {name: pause-right, frame: [7, 0, 8, 24], anchor: center, data: *white}
      - name: next
        frame: [104, 0, 64, 64]
        anchor: left
        shape: circle
        gestures: [press]
        data: *mark
        children:
          - {name: next-icon, shape: {type: polygon, points: [[22, 22], [22, 42], [38, 32]]}, data: *white}
          - {name: next-stop, frame: [8, 0, 4, 20], anchor: center, data: *white}
      - {name: bar-title, frame: [216, 20, 280, 30], data: {text: "{title}", padding: 2, size: 21}}
      - {name: bar-state, frame: [216, 52, 280, 22], data: {text: "{state}", padding: 2, size: 15, color: "#9aa3bd"}}
      - name: volume
        frame: [24, 0, 250, 40]
        anchor: right
        shape: capsule
        hit_slop: 3mm
        gestures: [{type: slider, range: [0, 100], step: 1, value: 60, thumb: 40}]
        data: {fill: "#12141c", level: "#f2663a", thumb: "#ffffff"}

  - name: confirm
    modal: true
    enabled: false
    gestures: [tap]
    data: {fill: "#000000b0"}
    children:
      # Its own tap keeps a touch on it from being a tap beside it.
      - name: dialog
        frame: [0, 0, 460, 200]
        anchor: center
        shape: {type: rounded_rect, radius: 24}
        gestures: [tap]
        data: {fill: "#232838"}
        children:
          - {name: question, frame: [0, 30, 100%, 50], data: {text: "Remove {title}?", size: 22}}
          - {name: cancel, frame: [28, 28, 192, 56], anchor: bottom_left, shape: capsule, gestures: [press], data: {<<: *mark, text: Cancel}}
          - {name: delete, frame: [28, 28, 192, 56], anchor: bottom_right, shape: capsule, gestures: [press], data: {<<: *accent, text: Remove}}
