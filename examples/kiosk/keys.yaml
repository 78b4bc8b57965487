# The edge swipe goes back. This is a file of its own, since keys need the group uinput.
bindings:
  - {when: {region: edge, type: swipe}, key: back}
