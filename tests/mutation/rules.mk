# `make mutate` removes each rejection in turn, and fails unless a test notices. AREAS narrows it to
# some of those in scope.js.

.PHONY: mutate
mutate: node_modules/.package-lock.json | needs-clang needs-cmocka needs-vitest
	@MUTATE_CLANG="$(CLANG) $(TEST_CPPFLAGS)" node tests/mutation/run.js $(AREAS)
