# Builds the game into build/, with the commands that Greybox itself uses. game.mk describes it.
#   make          the executable, ELF and map, and the disc if the game needs one
#   make disc     the disc, which also takes a desktop C compiler
include game.mk

CROSS ?= $(if $(shell command -v mipsel-none-elf-gcc),mipsel-none-elf-,mipsel-linux-gnu-)

# The prefix maps keep this folder's path out of what is built.
COMPILE = $(CROSS)gcc @"$$ROOT/runtime/console.flags" -I"$$ROOT" -I"$$ROOT/include" \
	-ffile-prefix-map="$$ROOT"=. -ffile-prefix-map="$$ROOT/"=
COMPILE_SCRIPT = $(COMPILE) -ffile-prefix-map="$$ROOT/include/"= -nostdinc -iwithprefix include \
	-iwithprefix include-fixed -D_LIBC_LIMITS_H_ -I scripts -I cooked/include \
	-ffile-prefix-map=cooked/include=build/include
LINK = $(COMPILE) -nostdlib -static -no-pie -Wl,--build-id=none
export ROOT := $(CURDIR)

HEADERS := $(wildcard runtime/*/*.h runtime/*/*/*.h include/greybox/*.h formats/*.h) \
	runtime/console.flags
RUNTIME := $(sort $(wildcard runtime/*/*.[cS] runtime/*/*/*.[cS]))
object_of = build/work/$(subst /,-,$(1)).o

.PHONY: all executable disc clean
all: executable $(if $(NEEDS_DISC),disc)

# GCC would turn the loops of memcpy and memset into calls to themselves.
define runtime_rule
$(call object_of,$(1)): $(1) $(HEADERS) | build/work
	$$(COMPILE) $(if $(findstring compiler_,$(1)),-fno-tree-loop-distribute-patterns) \
		-c "$$$$ROOT/$(1)" -o $$@
endef
$(foreach source,$(RUNTIME),$(eval $(call runtime_rule,$(source))))

build/work:
	mkdir -p $@

build/work/libgreybox.a: $(foreach source,$(RUNTIME),$(call object_of,$(source)))
	rm -f $@
	$(CROSS)ar rcsD $@ $^

# The game's own names may hold spaces, which Make's rules cannot, so this always runs.
executable: build/work/libgreybox.a
	for script in $(SCRIPTS); do mkdir -p "$$(dirname "build/work/$$script")" && \
		$(COMPILE_SCRIPT) -c "$$script" -o "build/work/$$script.o" || exit; done
	cd cooked && $(COMPILE) -g0 -c game.c -o ../build/work/game.o
	cd build/work && $(LINK) -Wl,--gc-sections,-Map=game.map,-u,gbx_entry_point \
		-T ../../runtime/console.ld -o game.elf game.o $(SCRIPT_OBJECTS) libgreybox.a
	cd build/work && $(CROSS)objcopy -O binary game.elf image && \
		$(COMPILE) -DPAL=$(PAL) -c ../../executable.S && \
		$(LINK) -Wl,--just-symbols=game.elf,-e,0 executable.o -o executable.elf && \
		$(CROSS)objcopy -O binary -j .executable executable.elf game.exe
	for kind in exe elf map; do cp build/work/game.$$kind build/$(NAME).$$kind || exit; done

build/work/make_disc: tools/disc/standalone/make_disc.c tools/disc/sector.c tools/disc/volume.c \
		| build/work
	$(CC) -std=gnu11 -O2 -I. $^ -o $@

disc: executable build/work/make_disc
	build/work/make_disc build/$(NAME).bin $(NAME) $(BOOT_FILE) build/work/game.exe \
		cooked/SYSTEM.CNF $(wildcard cooked/STORE.DAT) $(wildcard cooked/STREAMS.XA)
	cp cooked/game.cue build/$(NAME).cue

clean:
	rm -rf build
