class Store:
    def __init__(self):
        self.products = {}
        self.orders = {}

    def add_product(self, product_id, name, price, stock):
        self.products[product_id] = Product(product_id, name, price, stock)

    def restock(self, product_id, quantity):
        self.products[product_id].change_stock(quantity)

    def place_order(self, customer, quantities):
        """quantities maps product ids to numbers. Returns the order's id, or None if stock is short."""
        for product_id, quantity in quantities.items():
            if product_id not in self.products or not self.products[product_id].has_stock(quantity):
                return None
        order = Order(len(self.orders) + 1, customer)
        for product_id, quantity in quantities.items():
            product = self.products[product_id]
            product.change_stock(-quantity)
            order.add_item(product, quantity)
        self.orders[order.order_id] = order
        return order.order_id

    def order_total(self, order_id):
        return self.orders[order_id].total()

    def ship_order(self, order_id):
        order = self.orders[order_id]
        if order.status == "pending":
            order.status = "shipped"

    def cancel_order(self, order_id):
        order = self.orders[order_id]
        if order.status == "pending":
            for product, quantity in order.items:
                product.change_stock(quantity)
            order.status = "cancelled"


store = Store()
store.add_product("tea", "Green tea", 4, 10)
store.restock("tea", 2)
order_id = store.place_order("Kim", {"tea": 3})
print("Total:", store.order_total(order_id))
store.cancel_order(order_id)
print("In stock after cancelling:", store.products["tea"].stock)
