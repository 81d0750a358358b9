format: 1
name: writer-replace-lease
prompt: In Documents/letting-rules.odt, change the word "tenant" to "occupier" everywhere, but leave "subtenant" alone. Then set the line spacing of all the body paragraphs to 1.5 lines; the title and headings keep the spacing they have. Save the result.
checks:
  - id: paragraph-if-the-shared
    description: There is exactly one paragraph that reads "If the shared yard is closed, ask any subtenant where the meter reading can be left. The agent should look over the waste bin in the loading bay before the end…. The paragraph "If the shared" has the bold, italics and underlining of the demonstration.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: member_count
          file: Documents/letting-rules.odt
          format: odt
          pointer: /paragraphs
          matching: "[text=If the shared yard is closed, ask any subtenant where the meter reading can be left. The agent should look over the waste bin in the loading bay before the end of each week. We have agreed that the occupier will keep the key to the loading bay until further notice. It helps to set out the waste bin early, so that nobody is kept waiting in the workshop.]"
          equals: 1
        - kind: value_equals
          file: Documents/letting-rules.odt
          format: odt
          pointer: /paragraphs/[text=If the shared yard is closed, ask any subtenant where the meter reading can be left. The agent should look over the waste bin in the loading bay before the end of each week. We have agreed that the occupier will keep the key to the loading bay until further notice. It helps to set out the waste bin early, so that nobody is kept waiting in the workshop.]/spans
          value:
            - text: If the shared yard is closed, ask any subtenant where the meter reading can be left. The agent should look over the waste bin in the loading bay before the end of each week. We have agreed that the occupier will keep the key to the loading bay until further notice. It helps to set out the waste bin early, so that nobody is kept waiting in the workshop.
              bold: false
              italic: false
              strike: false
              underline: false
          partial: true
    drafted: v639b6eb
  - id: paragraph-the-inventory-must
    description: There is exactly one paragraph that reads "The inventory must not be moved from the workshop without a word to the occupier. Any fault with the meter reading is written in the day book and passed to the…. The paragraph "The inventory must" has the bold, italics and underlining of the demonstration.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: member_count
          file: Documents/letting-rules.odt
          format: odt
          pointer: /paragraphs
          matching: "[text=The inventory must not be moved from the workshop without a word to the occupier. Any fault with the meter reading is written in the day book and passed to the occupier. Costs for the meter reading rose by about 16 per cent, which the budget can bear. If the shared yard is closed, ask the occupier where the inventory can be left. Last season the waste bin took longer than planned, mostly because the shared yard was in use.]"
          equals: 1
        - kind: value_equals
          file: Documents/letting-rules.odt
          format: odt
          pointer: /paragraphs/[text=The inventory must not be moved from the workshop without a word to the occupier. Any fault with the meter reading is written in the day book and passed to the occupier. Costs for the meter reading rose by about 16 per cent, which the budget can bear. If the shared yard is closed, ask the occupier where the inventory can be left. Last season the waste bin took longer than planned, mostly because the shared yard was in use.]/spans
          value:
            - text: The inventory must not be moved from the workshop without a word to the occupier. Any fault with the meter reading is written in the day book and passed to the occupier. Costs for the meter reading rose by about 16 per cent, which the budget can bear. If the shared yard is closed, ask the occupier where the inventory can be left. Last season the waste bin took longer than planned, mostly because the shared yard was in use.
              bold: false
              italic: false
              strike: false
              underline: false
          partial: true
    drafted: vf406c8f
  - id: paragraph-any-fault-with
    description: There is exactly one paragraph that reads "Any fault with the inventory is written in the day book and passed to the occupier. We have agreed that the occupier will keep the key to the shared yard until…. The paragraph "Any fault with" has the bold, italics and underlining of the demonstration.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: member_count
          file: Documents/letting-rules.odt
          format: odt
          pointer: /paragraphs
          matching: "[text=Any fault with the inventory is written in the day book and passed to the occupier. We have agreed that the occupier will keep the key to the shared yard until further notice. Last season the waste bin took longer than planned, mostly because the shared yard was in use. Any subtenant will report on the waste bin at the next meeting.]"
          equals: 1
        - kind: value_equals
          file: Documents/letting-rules.odt
          format: odt
          pointer: /paragraphs/[text=Any fault with the inventory is written in the day book and passed to the occupier. We have agreed that the occupier will keep the key to the shared yard until further notice. Last season the waste bin took longer than planned, mostly because the shared yard was in use. Any subtenant will report on the waste bin at the next meeting.]/spans
          value:
            - text: Any fault with the inventory is written in the day book and passed to the occupier. We have agreed that the occupier will keep the key to the shared yard until further notice. Last season the waste bin took longer than planned, mostly because the shared yard was in use. Any subtenant will report on the waste bin at the next meeting.
              bold: false
              italic: false
              strike: false
              underline: false
          partial: true
    drafted: v2ceb7c3
  - id: paragraph-costs-for-the
    description: There is exactly one paragraph that reads "Costs for the meter reading rose by about 19 per cent, which the budget can bear. The occupier will report on the inventory at the next meeting. Any fault with…. The paragraph "Costs for the" has the bold, italics and underlining of the demonstration.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: member_count
          file: Documents/letting-rules.odt
          format: odt
          pointer: /paragraphs
          matching: "[text=Costs for the meter reading rose by about 19 per cent, which the budget can bear. The occupier will report on the inventory at the next meeting. Any fault with the spare key is written in the day book and passed to the occupier. It helps to set out the inventory early, so that nobody is kept waiting in the workshop. We have agreed that the agent will keep the key to the workshop until further notice.]"
          equals: 1
        - kind: value_equals
          file: Documents/letting-rules.odt
          format: odt
          pointer: /paragraphs/[text=Costs for the meter reading rose by about 19 per cent, which the budget can bear. The occupier will report on the inventory at the next meeting. Any fault with the spare key is written in the day book and passed to the occupier. It helps to set out the inventory early, so that nobody is kept waiting in the workshop. We have agreed that the agent will keep the key to the workshop until further notice.]/spans
          value:
            - text: Costs for the meter reading rose by about 19 per cent, which the budget can bear. The occupier will report on the inventory at the next meeting. Any fault with the spare key is written in the day book and passed to the occupier. It helps to set out the inventory early, so that nobody is kept waiting in the workshop. We have agreed that the agent will keep the key to the workshop until further notice.
              bold: false
              italic: false
              strike: false
              underline: false
          partial: true
    drafted: vab5ee8e
  - id: paragraph-any-fault-with-2
    description: There is exactly one paragraph that reads "Any fault with the inventory is written in the day book and passed to the agent. The inventory must not be moved from the workshop without a word to the occupi…. The paragraph "Any fault with" has the bold, italics and underlining of the demonstration.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: member_count
          file: Documents/letting-rules.odt
          format: odt
          pointer: /paragraphs
          matching: "[text=Any fault with the inventory is written in the day book and passed to the agent. The inventory must not be moved from the workshop without a word to the occupier. If the workshop is closed, ask the occupier where the meter reading can be left. Last season the inventory took longer than planned, mostly because the workshop was in use.]"
          equals: 1
        - kind: value_equals
          file: Documents/letting-rules.odt
          format: odt
          pointer: /paragraphs/[text=Any fault with the inventory is written in the day book and passed to the agent. The inventory must not be moved from the workshop without a word to the occupier. If the workshop is closed, ask the occupier where the meter reading can be left. Last season the inventory took longer than planned, mostly because the workshop was in use.]/spans
          value:
            - text: Any fault with the inventory is written in the day book and passed to the agent. The inventory must not be moved from the workshop without a word to the occupier. If the workshop is closed, ask the occupier where the meter reading can be left. Last season the inventory took longer than planned, mostly because the workshop was in use.
              bold: false
              italic: false
              strike: false
              underline: false
          partial: true
    drafted: ve9be51b
  - id: paragraph-it-helps-to
    description: There is exactly one paragraph that reads "It helps to set out the meter reading early, so that nobody is kept waiting in the shared yard. Any fault with the spare key is written in the day book and pas…. The paragraph "It helps to" has the bold, italics and underlining of the demonstration.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: member_count
          file: Documents/letting-rules.odt
          format: odt
          pointer: /paragraphs
          matching: "[text=It helps to set out the meter reading early, so that nobody is kept waiting in the shared yard. Any fault with the spare key is written in the day book and passed to the agent. Please allow 32 minutes to clear the shared yard afterwards. The occupier will report on the spare key at the next meeting.]"
          equals: 1
        - kind: value_equals
          file: Documents/letting-rules.odt
          format: odt
          pointer: /paragraphs/[text=It helps to set out the meter reading early, so that nobody is kept waiting in the shared yard. Any fault with the spare key is written in the day book and passed to the agent. Please allow 32 minutes to clear the shared yard afterwards. The occupier will report on the spare key at the next meeting.]/spans
          value:
            - text: It helps to set out the meter reading early, so that nobody is kept waiting in the shared yard. Any fault with the spare key is written in the day book and passed to the agent. Please allow 32 minutes to clear the shared yard afterwards. The occupier will report on the spare key at the next meeting.
              bold: false
              italic: false
              strike: false
              underline: false
          partial: true
    drafted: vce04533
  - id: paragraph-any-fault-with-3
    description: There is exactly one paragraph that reads "Any fault with the inventory is written in the day book and passed to the occupier. Please allow 33 minutes to clear the shared yard afterwards. Last season th…. The paragraph "Any fault with" has the bold, italics and underlining of the demonstration.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: member_count
          file: Documents/letting-rules.odt
          format: odt
          pointer: /paragraphs
          matching: "[text=Any fault with the inventory is written in the day book and passed to the occupier. Please allow 33 minutes to clear the shared yard afterwards. Last season the spare key took longer than planned, mostly because the loading bay was in use. Costs for the meter reading rose by about 8 per cent, which the budget can bear. We have agreed that the occupier will keep the key to the workshop until further notice.]"
          equals: 1
        - kind: value_equals
          file: Documents/letting-rules.odt
          format: odt
          pointer: /paragraphs/[text=Any fault with the inventory is written in the day book and passed to the occupier. Please allow 33 minutes to clear the shared yard afterwards. Last season the spare key took longer than planned, mostly because the loading bay was in use. Costs for the meter reading rose by about 8 per cent, which the budget can bear. We have agreed that the occupier will keep the key to the workshop until further notice.]/spans
          value:
            - text: Any fault with the inventory is written in the day book and passed to the occupier. Please allow 33 minutes to clear the shared yard afterwards. Last season the spare key took longer than planned, mostly because the loading bay was in use. Costs for the meter reading rose by about 8 per cent, which the budget can bear. We have agreed that the occupier will keep the key to the workshop until further notice.
              bold: false
              italic: false
              strike: false
              underline: false
          partial: true
    drafted: v9ab1d49
  - id: paragraph-the-occupier-will
    description: There is exactly one paragraph that reads "The occupier will report on the spare key at the next meeting. The occupier should look over the meter reading in the shared yard before the end of each week. …. The paragraph "The occupier will" has the bold, italics and underlining of the demonstration.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: member_count
          file: Documents/letting-rules.odt
          format: odt
          pointer: /paragraphs
          matching: "[text=The occupier will report on the spare key at the next meeting. The occupier should look over the meter reading in the shared yard before the end of each week. Last season the meter reading took longer than planned, mostly because the loading bay was in use. The meter reading must not be moved from the loading bay without a word to the occupier.]"
          equals: 1
        - kind: value_equals
          file: Documents/letting-rules.odt
          format: odt
          pointer: /paragraphs/[text=The occupier will report on the spare key at the next meeting. The occupier should look over the meter reading in the shared yard before the end of each week. Last season the meter reading took longer than planned, mostly because the loading bay was in use. The meter reading must not be moved from the loading bay without a word to the occupier.]/spans
          value:
            - text: The occupier will report on the spare key at the next meeting. The occupier should look over the meter reading in the shared yard before the end of each week. Last season the meter reading took longer than planned, mostly because the loading bay was in use. The meter reading must not be moved from the loading bay without a word to the occupier.
              bold: false
              italic: false
              strike: false
              underline: false
          partial: true
    drafted: vd6dea68
  - id: paragraph-any-fault-with-4
    description: There is exactly one paragraph that reads "Any fault with the inventory is written in the day book and passed to the occupier. Please allow 34 minutes to clear the loading bay afterwards. We have agreed…. The paragraph "Any fault with" has the bold, italics and underlining of the demonstration.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: member_count
          file: Documents/letting-rules.odt
          format: odt
          pointer: /paragraphs
          matching: "[text=Any fault with the inventory is written in the day book and passed to the occupier. Please allow 34 minutes to clear the loading bay afterwards. We have agreed that any subtenant will keep the key to the shared yard until further notice. If the loading bay is closed, ask the agent where the inventory can be left. The spare key must not be moved from the shared yard without a word to the occupier.]"
          equals: 1
        - kind: value_equals
          file: Documents/letting-rules.odt
          format: odt
          pointer: /paragraphs/[text=Any fault with the inventory is written in the day book and passed to the occupier. Please allow 34 minutes to clear the loading bay afterwards. We have agreed that any subtenant will keep the key to the shared yard until further notice. If the loading bay is closed, ask the agent where the inventory can be left. The spare key must not be moved from the shared yard without a word to the occupier.]/spans
          value:
            - text: Any fault with the inventory is written in the day book and passed to the occupier. Please allow 34 minutes to clear the loading bay afterwards. We have agreed that any subtenant will keep the key to the shared yard until further notice. If the loading bay is closed, ask the agent where the inventory can be left. The spare key must not be moved from the shared yard without a word to the occupier.
              bold: false
              italic: false
              strike: false
              underline: false
          partial: true
    drafted: v6d63f67
  - id: rest-of-letting-rules-kept
    description: The rest of Documents/letting-rules.odt is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/letting-rules.odt
    format: odt
    pointer: /paragraphs
    except:
      - "[text=]"
      - "[text=If the shared yard is closed, ask any subtenant where the meter reading can be left. The agent should look over the waste bin in the loading bay before the end of each week. We have agreed that the tenant will keep the key to the loading bay until further notice. It helps to set out the waste bin early, so that nobody is kept waiting in the workshop.]/text"
      - "[text=If the shared yard is closed, ask any subtenant where the meter reading can be left. The agent should look over the waste bin in the loading bay before the end of each week. We have agreed that the occupier will keep the key to the loading bay until further notice. It helps to set out the waste bin early, so that nobody is kept waiting in the workshop.]/text"
      - "[text=If the shared yard is closed, ask any subtenant where the meter reading can be left. The agent should look over the waste bin in the loading bay before the end of each week. We have agreed that the tenant will keep the key to the loading bay until further notice. It helps to set out the waste bin early, so that nobody is kept waiting in the workshop.]/spans"
      - "[text=If the shared yard is closed, ask any subtenant where the meter reading can be left. The agent should look over the waste bin in the loading bay before the end of each week. We have agreed that the occupier will keep the key to the loading bay until further notice. It helps to set out the waste bin early, so that nobody is kept waiting in the workshop.]/spans"
      - "[text=The inventory must not be moved from the workshop without a word to the tenant. Any fault with the meter reading is written in the day book and passed to the tenant. Costs for the meter reading rose by about 16 per cent, which the budget can bear. If the shared yard is closed, ask the tenant where the inventory can be left. Last season the waste bin took longer than planned, mostly because the shared yard was in use.]/text"
      - "[text=The inventory must not be moved from the workshop without a word to the occupier. Any fault with the meter reading is written in the day book and passed to the occupier. Costs for the meter reading rose by about 16 per cent, which the budget can bear. If the shared yard is closed, ask the occupier where the inventory can be left. Last season the waste bin took longer than planned, mostly because the shared yard was in use.]/text"
      - "[text=The inventory must not be moved from the workshop without a word to the tenant. Any fault with the meter reading is written in the day book and passed to the tenant. Costs for the meter reading rose by about 16 per cent, which the budget can bear. If the shared yard is closed, ask the tenant where the inventory can be left. Last season the waste bin took longer than planned, mostly because the shared yard was in use.]/spans"
      - "[text=The inventory must not be moved from the workshop without a word to the occupier. Any fault with the meter reading is written in the day book and passed to the occupier. Costs for the meter reading rose by about 16 per cent, which the budget can bear. If the shared yard is closed, ask the occupier where the inventory can be left. Last season the waste bin took longer than planned, mostly because the shared yard was in use.]/spans"
      - "[text=Any fault with the inventory is written in the day book and passed to the tenant. We have agreed that the tenant will keep the key to the shared yard until further notice. Last season the waste bin took longer than planned, mostly because the shared yard was in use. Any subtenant will report on the waste bin at the next meeting.]/text"
      - "[text=Any fault with the inventory is written in the day book and passed to the occupier. We have agreed that the occupier will keep the key to the shared yard until further notice. Last season the waste bin took longer than planned, mostly because the shared yard was in use. Any subtenant will report on the waste bin at the next meeting.]/text"
      - "[text=Any fault with the inventory is written in the day book and passed to the tenant. We have agreed that the tenant will keep the key to the shared yard until further notice. Last season the waste bin took longer than planned, mostly because the shared yard was in use. Any subtenant will report on the waste bin at the next meeting.]/spans"
      - "[text=Any fault with the inventory is written in the day book and passed to the occupier. We have agreed that the occupier will keep the key to the shared yard until further notice. Last season the waste bin took longer than planned, mostly because the shared yard was in use. Any subtenant will report on the waste bin at the next meeting.]/spans"
      - "[text=Costs for the meter reading rose by about 19 per cent, which the budget can bear. The tenant will report on the inventory at the next meeting. Any fault with the spare key is written in the day book and passed to the tenant. It helps to set out the inventory early, so that nobody is kept waiting in the workshop. We have agreed that the agent will keep the key to the workshop until further notice.]/text"
      - "[text=Costs for the meter reading rose by about 19 per cent, which the budget can bear. The occupier will report on the inventory at the next meeting. Any fault with the spare key is written in the day book and passed to the occupier. It helps to set out the inventory early, so that nobody is kept waiting in the workshop. We have agreed that the agent will keep the key to the workshop until further notice.]/text"
      - "[text=Costs for the meter reading rose by about 19 per cent, which the budget can bear. The tenant will report on the inventory at the next meeting. Any fault with the spare key is written in the day book and passed to the tenant. It helps to set out the inventory early, so that nobody is kept waiting in the workshop. We have agreed that the agent will keep the key to the workshop until further notice.]/spans"
      - "[text=Costs for the meter reading rose by about 19 per cent, which the budget can bear. The occupier will report on the inventory at the next meeting. Any fault with the spare key is written in the day book and passed to the occupier. It helps to set out the inventory early, so that nobody is kept waiting in the workshop. We have agreed that the agent will keep the key to the workshop until further notice.]/spans"
      - "[text=Any fault with the inventory is written in the day book and passed to the agent. The inventory must not be moved from the workshop without a word to the tenant. If the workshop is closed, ask the tenant where the meter reading can be left. Last season the inventory took longer than planned, mostly because the workshop was in use.]/text"
      - "[text=Any fault with the inventory is written in the day book and passed to the agent. The inventory must not be moved from the workshop without a word to the occupier. If the workshop is closed, ask the occupier where the meter reading can be left. Last season the inventory took longer than planned, mostly because the workshop was in use.]/text"
      - "[text=Any fault with the inventory is written in the day book and passed to the agent. The inventory must not be moved from the workshop without a word to the tenant. If the workshop is closed, ask the tenant where the meter reading can be left. Last season the inventory took longer than planned, mostly because the workshop was in use.]/spans"
      - "[text=Any fault with the inventory is written in the day book and passed to the agent. The inventory must not be moved from the workshop without a word to the occupier. If the workshop is closed, ask the occupier where the meter reading can be left. Last season the inventory took longer than planned, mostly because the workshop was in use.]/spans"
      - "[text=It helps to set out the meter reading early, so that nobody is kept waiting in the shared yard. Any fault with the spare key is written in the day book and passed to the agent. Please allow 32 minutes to clear the shared yard afterwards. The tenant will report on the spare key at the next meeting.]/text"
      - "[text=It helps to set out the meter reading early, so that nobody is kept waiting in the shared yard. Any fault with the spare key is written in the day book and passed to the agent. Please allow 32 minutes to clear the shared yard afterwards. The occupier will report on the spare key at the next meeting.]/text"
      - "[text=It helps to set out the meter reading early, so that nobody is kept waiting in the shared yard. Any fault with the spare key is written in the day book and passed to the agent. Please allow 32 minutes to clear the shared yard afterwards. The tenant will report on the spare key at the next meeting.]/spans"
      - "[text=It helps to set out the meter reading early, so that nobody is kept waiting in the shared yard. Any fault with the spare key is written in the day book and passed to the agent. Please allow 32 minutes to clear the shared yard afterwards. The occupier will report on the spare key at the next meeting.]/spans"
      - "[text=Any fault with the inventory is written in the day book and passed to the tenant. Please allow 33 minutes to clear the shared yard afterwards. Last season the spare key took longer than planned, mostly because the loading bay was in use. Costs for the meter reading rose by about 8 per cent, which the budget can bear. We have agreed that the tenant will keep the key to the workshop until further notice.]/text"
      - "[text=Any fault with the inventory is written in the day book and passed to the occupier. Please allow 33 minutes to clear the shared yard afterwards. Last season the spare key took longer than planned, mostly because the loading bay was in use. Costs for the meter reading rose by about 8 per cent, which the budget can bear. We have agreed that the occupier will keep the key to the workshop until further notice.]/text"
      - "[text=Any fault with the inventory is written in the day book and passed to the tenant. Please allow 33 minutes to clear the shared yard afterwards. Last season the spare key took longer than planned, mostly because the loading bay was in use. Costs for the meter reading rose by about 8 per cent, which the budget can bear. We have agreed that the tenant will keep the key to the workshop until further notice.]/spans"
      - "[text=Any fault with the inventory is written in the day book and passed to the occupier. Please allow 33 minutes to clear the shared yard afterwards. Last season the spare key took longer than planned, mostly because the loading bay was in use. Costs for the meter reading rose by about 8 per cent, which the budget can bear. We have agreed that the occupier will keep the key to the workshop until further notice.]/spans"
      - "[text=The tenant will report on the spare key at the next meeting. The tenant should look over the meter reading in the shared yard before the end of each week. Last season the meter reading took longer than planned, mostly because the loading bay was in use. The meter reading must not be moved from the loading bay without a word to the tenant.]/text"
      - "[text=The occupier will report on the spare key at the next meeting. The occupier should look over the meter reading in the shared yard before the end of each week. Last season the meter reading took longer than planned, mostly because the loading bay was in use. The meter reading must not be moved from the loading bay without a word to the occupier.]/text"
      - "[text=The tenant will report on the spare key at the next meeting. The tenant should look over the meter reading in the shared yard before the end of each week. Last season the meter reading took longer than planned, mostly because the loading bay was in use. The meter reading must not be moved from the loading bay without a word to the tenant.]/spans"
      - "[text=The occupier will report on the spare key at the next meeting. The occupier should look over the meter reading in the shared yard before the end of each week. Last season the meter reading took longer than planned, mostly because the loading bay was in use. The meter reading must not be moved from the loading bay without a word to the occupier.]/spans"
      - "[text=Any fault with the inventory is written in the day book and passed to the tenant. Please allow 34 minutes to clear the loading bay afterwards. We have agreed that any subtenant will keep the key to the shared yard until further notice. If the loading bay is closed, ask the agent where the inventory can be left. The spare key must not be moved from the shared yard without a word to the tenant.]/text"
      - "[text=Any fault with the inventory is written in the day book and passed to the occupier. Please allow 34 minutes to clear the loading bay afterwards. We have agreed that any subtenant will keep the key to the shared yard until further notice. If the loading bay is closed, ask the agent where the inventory can be left. The spare key must not be moved from the shared yard without a word to the occupier.]/text"
      - "[text=Any fault with the inventory is written in the day book and passed to the tenant. Please allow 34 minutes to clear the loading bay afterwards. We have agreed that any subtenant will keep the key to the shared yard until further notice. If the loading bay is closed, ask the agent where the inventory can be left. The spare key must not be moved from the shared yard without a word to the tenant.]/spans"
      - "[text=Any fault with the inventory is written in the day book and passed to the occupier. Please allow 34 minutes to clear the loading bay afterwards. We have agreed that any subtenant will keep the key to the shared yard until further notice. If the loading bay is closed, ask the agent where the inventory can be left. The spare key must not be moved from the shared yard without a word to the occupier.]/spans"
      - "*/spans"
    expect:
      - {text: Workshop Letting Rules, style: Title}
      - {text: Access, style: Heading 1}
      - style: Text body
      - style: Text body
      - sha256:94f87879b191157e8556
      - {text: Upkeep, style: Heading 1}
      - style: Text body
      - style: Text body
      - style: Text body
      - {text: Charges, style: Heading 1}
      - style: Text body
      - style: Text body
      - style: Text body
      - {text: Leaving, style: Heading 1}
      - sha256:7f29281607c68d984117
      - style: Text body
      - sha256:06b1a95498d7dee7bfb0
    drafted: v8f6bfe4
drafted:
  - paragraph-if-the-shared
  - paragraph-the-inventory-must
  - paragraph-any-fault-with
  - paragraph-costs-for-the
  - paragraph-any-fault-with-2
  - paragraph-it-helps-to
  - paragraph-any-fault-with-3
  - paragraph-the-occupier-will
  - paragraph-any-fault-with-4
  - rest-of-letting-rules-kept
