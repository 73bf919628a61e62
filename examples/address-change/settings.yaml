# The order system as a source, and how to read back what update_order does.
sources:
  shop:
    url: ${SHOP_URL}
    headers: {Authorization: "Bearer ${SHOP_TOKEN}"}
tools:
  - name: update_order
    read_back: {in: "shop:/orders/{{args.order_id}}", equals: {address: args.address}}
