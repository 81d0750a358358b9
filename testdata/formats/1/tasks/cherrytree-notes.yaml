format: 1
name: cherrytree-notes
prompt: Documents/kitchen.ctb has a dessert recipe filed under Soups by mistake. Move that node under Desserts. While you are there, rename "Leek and potato" to "Vichyssoise" and delete the Shopping node, then save.
checks:
  - id: node-row-name
    description: The name of the node row "Leek and potato" is "Vichyssoise".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: Documents/kitchen.ctb
    format: sqlite
    pointer: /tables/node/rows/[name=Vichyssoise]/name
    value: Vichyssoise
    drafted: v974c768
  - id: node-row-shopping-removed
    description: Documents/kitchen.ctb no longer has the node row "Shopping".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/kitchen.ctb
    format: sqlite
    pointer: /tables/node/rows
    matching: "[name=Shopping]"
    equals: 0
    drafted: vf95d42d
  - id: rest-of-kitchen-kept
    description: The rest of Documents/kitchen.ctb is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/kitchen.ctb
    format: sqlite
    pointer: /tables
    except:
      - sqlite_*
      - node/rows/[name=Leek and potato]/name
      - node/rows/[name=Vichyssoise]/name
      - node/rows/[name=Shopping]
      - children/rows/[node_id=3]/father_id
      - children/rows/*/sequence
      - children/rows/[node_id=7]
      - node/rows/*/ts_lastsave
    any_order: true
    expect:
      bookmark: {columns: [node_id, sequence], rows: []}
      children:
        columns: [node_id, father_id, sequence]
        rows:
          - {node_id: 1, father_id: 0}
          - {node_id: 5, father_id: 0}
          - {node_id: 2, father_id: 1}
          - {node_id: 4, father_id: 1}
          - {node_id: 6, father_id: 5}
          - node_id: 3
      codebox:
        columns:
          - node_id
          - offset
          - justification
          - txt
          - syntax
          - width
          - height
          - is_width_pix
          - do_highl_bra
          - do_show_linenum
        rows: []
      grid: {columns: [node_id, offset, justification, txt, col_min, col_max], rows: []}
      image: {columns: [node_id, offset, justification, anchor, png, filename, link, time], rows: []}
      node:
        columns:
          - node_id
          - name
          - txt
          - syntax
          - tags
          - is_ro
          - is_richtxt
          - has_codebox
          - has_table
          - has_image
          - level
          - ts_creation
          - ts_lastsave
        rows:
          - sha256:bd5495b8ded3cd3ab7c3
          - sha256:d58ba6a7df1cb0dc3ed8
          - sha256:8d9cb59cff9137de494a
          - sha256:1d0a37ca30fa817d93d7
          - sha256:ace224ab313f919aec68
          - sha256:3e8e07091019c9d6a391
    drafted: va85797f
drafted: [node-row-name, node-row-shopping-removed, rest-of-kitchen-kept]
