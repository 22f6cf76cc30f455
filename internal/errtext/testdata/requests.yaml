# Failed requests in other runtimes' words: the fault, host and port.
- text: 'Connection to db.shop:5432 refused: ConnectException: Connection refused'
  want: connection refused db.shop 5432
- text: 'Failed to connect to [fd00::5]:443: SocketException (113): No route to host'
  want: no route to host fd00::5 443
- text: 'HTTPConnectionPool(host=''db'', port=92): Max retries: [Errno 111] Connection refused'
  want: connection refused db 92
- text: 'HttpRequestException: Connection refused (db:8080)'
  want: connection refused db 8080
- text: connect ECONNREFUSED 192.0.2.1:6379
  want: connection refused 192.0.2.1 6379
- text: getaddrinfo EAI_AGAIN a.example.com
  want: lookup failed a.example.com 0
- text: host not found in upstream "db" in /etc/a.conf:21
  want: no such host db 0
- text: 'thrown in main.py:342: Connection refused'
  want: '  0'
