# The bootloaders and the sample application, in build/boot: see docs/secure-boot.md.

BOOTLOADERS := build/boot/bootloader-lms.elf build/boot/bootloader-all.elf
BOOT_PROGRAMS := $(BOOTLOADERS) build/boot/application.elf
BOOT_SOURCES := $(wildcard firmware/bootloader/*.c firmware/bootloader/*/*.c)

# A build that outgrows these fails to link, or faults.
build/boot/bootloader-lms.elf: ARM_SYMBOLS := rom_bytes=16K ram_bytes=2040 stack_bytes=1472
build/boot/bootloader-all.elf: ARM_SYMBOLS := rom_bytes=32K ram_bytes=6K stack_bytes=3K

# The LMS build is optimised for size, except its inner loops. The other build shares its objects
# with the benchmark firmware.
BOOT_LMS_FLAGS := -Os
$(patsubst %,build/obj/boot/%.o,core/hash/sha256.c $(wildcard core/arch/thumb2/*.c)): \
	BOOT_LMS_FLAGS := -O2

bootloader_sources = $(wildcard firmware/bootloader/*.c) firmware/bootloader/schemes/$(1).c \
	firmware/chips/stm32f4/stack.c $(CORE_SOURCES) $(CORE_ASSEMBLY)

build/obj/boot/%.o: % $(OPENCM3_LIB) firmware/rules.mk firmware/bootloader/rules.mk
	$(quietly)$(ARM_PREFIX)gcc $(ARM_CFLAGS) $(BOOT_LMS_FLAGS) $(WARNINGS) -MMD -MP -c $< -o $@

build/boot/bootloader-lms.elf: $(patsubst %,build/obj/boot/%.o,$(call bootloader_sources,lms))
build/boot/bootloader-all.elf: $(call arm_objects,$(call bootloader_sources,all))
$(BOOTLOADERS): firmware/bootloader/bootloader.ld

build/boot/application.elf: firmware/bootloader/application/application.ld \
	$(call arm_objects,firmware/bootloader/application/main.c firmware/bootloader/console.c)

$(BOOT_PROGRAMS): $(OPENCM3_LIB) firmware/bootloader/layout.ld firmware/bootloader/rules.mk
	$(announce)$(ARM_LINK)

.PHONY: boot boot-demo
boot: $(BOOT_PROGRAMS) $(BOOT_PROGRAMS:.elf=.bin)
all bench test-builds: boot

boot-demo: boot build/emulator $(PACKAGE)
	@firmware/bootloader/demo.sh
