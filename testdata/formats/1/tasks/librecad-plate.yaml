format: 1
name: librecad-plate
prompt: The mounting plate in Documents/plate.dxf is missing its fourth hole. Draw a circle 8 mm in diameter, centred at (105, 65), on the Holes layer. Then delete the Guides layer along with everything on it, and save the drawing.
checks:
  - id: lines-right
    description: Documents/plate.dxf has the lines of the demonstration, in their order.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: unchanged
    file: Documents/plate.dxf
    format: text
    pointer: /lines
    except: ["[=]"]
    expect: sha256:cc5aa2b8604d9cfbd977
    drafted: v1f7eed8
drafted: [lines-right]
