"its permissions may hide rows": "它的权限设置可能隐藏了部分记录"
"the listing says that it is incomplete": "返回的列表声明自己不完整"
