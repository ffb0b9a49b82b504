# libinput record
version: 1
ndevices: 3
devices:
- node: /dev/input/event0
  evdev:
    name: "Sample Mouse"
    codes:
      1: [272, 273] # EV_KEY
      2: [0, 1, 8, 11] # EV_REL
    properties: []
  events:
  - evdev:
    - [  0,      0,   2,   0,      12] # REL_X
    - [  0,      0,   2,   1,      -5] # REL_Y
    - [  0,      0,   0,   0,       0] # SYN_REPORT
  - evdev:
    - [  0, 100000,   1, 272,       1] # BTN_LEFT
    - [  0, 100000,   0,   0,       0] # SYN_REPORT
  - evdev:
    - [  0, 140000,   1, 272,       0] # BTN_LEFT
    - [  0, 140000,   0,   0,       0] # SYN_REPORT
  - evdev:
    - [  0, 300000,   2,   8,       1] # REL_WHEEL
    - [  0, 300000,   2,  11,     120] # REL_WHEEL_HI_RES
    - [  0, 300000,   0,   0,       0] # SYN_REPORT
- node: /dev/input/event1
  evdev:
    name: "Sample Keyboard"
    codes:
      1: [57] # EV_KEY
    properties: []
  events:
  - evdev:
    - [  0, 120000,   1,  57,       1] # KEY_SPACE
    - [  0, 120000,   0,   0,       0] # SYN_REPORT
  - evdev:
    - [  0, 160000,   1,  57,       0] # KEY_SPACE
    - [  0, 160000,   0,   0,       0] # SYN_REPORT
- node: /dev/input/event2
  evdev:
    name: "Sample Gamepad"
    codes:
      1: [304] # EV_KEY
      3: [0, 1, 16, 17] # EV_ABS
    absinfo:
      0: [-32768, 32767, 0, 0, 0]
      1: [-32768, 32767, 0, 0, 0]
      16: [-1, 1, 0, 0, 0]
      17: [-1, 1, 0, 0, 0]
    properties: []
  events:
  - evdev:
    - [  0,      0,   3,   0,   32767] # ABS_X
    - [  0,      0,   0,   0,       0] # SYN_REPORT
  - evdev:
    - [  0, 100000,   3,   0,  -32768] # ABS_X
    - [  0, 100000,   0,   0,       0] # SYN_REPORT
  - evdev:
    - [  0, 200000,   3,   0,       0] # ABS_X
    - [  0, 200000,   0,   0,       0] # SYN_REPORT
  - evdev:
    - [  0, 300000,   3,  17,      -1] # ABS_HAT0Y
    - [  0, 300000,   0,   0,       0] # SYN_REPORT
  - evdev:
    - [  0, 400000,   3,  17,       0] # ABS_HAT0Y
    - [  0, 400000,   0,   0,       0] # SYN_REPORT
  - evdev:
    - [  0, 600000,   1, 304,       1] # BTN_SOUTH
    - [  0, 600000,   0,   0,       0] # SYN_REPORT
  - evdev:
    - [  0, 640000,   1, 304,       0] # BTN_SOUTH
    - [  0, 640000,   0,   0,       0] # SYN_REPORT
