# The other JavaScript runtimes, which `make test-all` runs the packed package on.

build/runtimes/package.json: tests/runtimes/package.json
	@echo "Installing the runtimes of $< into $(@D)"
	$(quietly)cp $< $@ && npm install --prefix $(@D) --no-bin-links --no-audit --no-fund --loglevel=error

test-all-builds: build/runtimes/package.json
