# The emulated STM32F4 board: see docs/reference/emulator.md.

EMULATOR_SOURCES := $(wildcard firmware/emulator/*.c firmware/emulator/*/*.c)
EMULATOR_LIBRARIES := unicorn capstone libelf
EMULATOR_CFLAGS = -std=c11 -D_GNU_SOURCE -pthread -Ifirmware/emulator -Ibuild/generated \
	$(call library_includes,$(EMULATOR_LIBRARIES))
EMULATOR_OBJECTS := $(EMULATOR_SOURCES:firmware/emulator/%.c=build/obj/emulator/%.o)

build/emulator: $(EMULATOR_OBJECTS)
	$(announce)$(CC) -pthread -O2 -flto $^ $(call library_flags,$(EMULATOR_LIBRARIES)) -ldl -o $@

build/obj/emulator/%.o: firmware/emulator/%.c firmware/emulator/rules.mk | needs-emulator $(BOARD_LIST)
	$(quietly)$(CC) $(EMULATOR_CFLAGS) $(WARNINGS) -O2 -flto -MMD -MP -c $< -o $@
