format: 1
name: homebank-expense
prompt: In Documents/household.xhb, add an expense of $135.50 to the Checking account, dated 15 December 2026, in the Repairs category and paid to a new payee called "Ace Plumbing". Save the file.
lookups:
  ace-plumbing:
    file: Documents/household.xhb
    format: xml
    pointer: /root/children/[name=pay][@name=Ace Plumbing]/attributes/key
  checking:
    file: Documents/household.xhb
    format: xml
    pointer: /root/children/[name=account][@name=Checking]/attributes/key
  repairs:
    file: Documents/household.xhb
    format: xml
    pointer: /root/children/[name=cat][@name=Repairs]/attributes/key
checks:
  - id: pay-ace-plumbing-added
    description: Documents/household.xhb has exactly one pay with name "Ace Plumbing".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/household.xhb
    format: xml
    pointer: /root/children
    matching: "[name=pay][@name=Ace Plumbing]"
    equals: 1
    drafted: vefcac6b
  - id: ope-checking-added
    description: Documents/household.xhb has exactly one ope with date 2026-12-15, amount -135.5, account "Checking", payee "Ace Plumbing" and category "Repairs".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/household.xhb
    format: xml
    pointer: /root/children
    matching: "[name=ope][@date=739965][@amount=-135.5][@account=~{checking}][@payee=~{ace-plumbing}][@category=~{repairs}]"
    equals: 1
    drafted: v5a5b982
  - id: rest-of-household-kept
    description: Apart from the task, Documents/household.xhb has its 2 accounts, 3 pays, 4 cats and 4 opes as before.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/household.xhb
    format: xml
    pointer: /root/children
    only: ["[name=account]", "[name=cat]", "[name=cur]", "[name=ope]", "[name=pay]"]
    except:
      - "**/attributes/key"
      - "[name=pay][@name=Ace Plumbing]"
      - "[name=ope][@date=739965][@amount=-135.5][@account=~{checking}][@category=~{repairs}]"
    expect:
      - sha256:9bab1561e8fbad86cba0
      - sha256:13ae059b81ac871b19e6
      - sha256:3d2cabd5c11309421cee
      - sha256:c82943ab4ac7eb2ab88b
      - sha256:5709860adb1b730cf8e6
      - sha256:09f4eed0a8725517a5f4
      - sha256:fa6724c24f37c0d3dd89
      - sha256:8d660d615ff10b854893
      - sha256:c594da13caffcf4547bc
      - sha256:18bd7bb76c6f63c0874a
      - sha256:9ec153bb26977c92f172
      - sha256:1f6caea9774f98e20da9
      - sha256:c47066f56d72766e6d3a
      - sha256:b66009f026f436b149ab
    drafted: v5f2067b
drafted: [pay-ace-plumbing-added, ope-checking-added, rest-of-household-kept]
