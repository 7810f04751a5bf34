banner: Welcome
pageSize: 20
