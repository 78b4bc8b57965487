device: {name: "Pan*"}
range: {x: [250, 10], y: [5, 240]}
swap_axes: true
invert_y: true
calibration: [1.02, 0.01, -0.01, 0, 0.98, 0.02]
