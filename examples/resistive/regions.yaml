# udev takes some of these panels for a mouse, so this one is named. 'touchd devices' prints the line for yours.
device: {name: "ADS7846*"}

# The desktop gets touchd's calibrated and filtered positions in place of the panel's own.
grab: regions
twin: {coordinates: surface}

filter:
  trim: [1, 1]        # The first and last samples of a press are wild.
  smoothing: strong   # A still finger trembles, and single samples leap.
  debounce: 40ms      # A light press breaks up.

regions: []
