format: 1
name: fields-named-like-churn
prompt: In Documents/budget.json rename the account "Food" to "Groceries".
checks:
  - id: account-name
    description: The name of the account "Food" is "Groceries".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: Documents/budget.json
    format: json
    pointer: /accounts/[name=Groceries]/name
    value: Groceries
    drafted: v3a4ed16
  - id: rest-of-budget-kept
    description: The rest of Documents/budget.json is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/budget.json
    format: json
    except: ["**/current_balance", "accounts/[name=Food]/name", "accounts/[name=Groceries]/name"]
    expect: {accounts: [{name: Rent, last_name: Oak}, {last_name: Ash}, {name: Fuel, last_name: Yew}]}
    drafted: vfe03e1f
drafted: [account-name, rest-of-budget-kept]
