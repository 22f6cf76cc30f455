.PHONY: accuracy

accuracy:
	@cd checks && ACCURACY=1 go test -run '^TestReports$$'
