PREFIX ?= /usr/local
DESTDIR ?=
# What 'install' installs. It is built if it is missing.
BINARY ?= .build/release/touchd
# A cross build sets these two.
SWIFT_FLAGS ?=
EMULATOR ?=

SHELL := /bin/bash
.SHELLFLAGS := -o pipefail -c
# Writes standard input to a file that all can read, whatever the umask is.
save := install -D -m 644 /dev/stdin

root := $(DESTDIR)$(PREFIX)
config := $(DESTDIR)/etc/touchd/regions.yaml
autostart := $(DESTDIR)/etc/xdg/autostart/touchd-exec.desktop
touchd := $(EMULATOR) $(BINARY)

# Leaving out unused and repeated functions, and the table of symbols that nothing looks up, saves a megabyte.
flags := -c release --static-swift-stdlib -Xswiftc -use-ld=lld -Xswiftc -Xfrontend -Xswiftc -function-sections \
	-Xlinker --no-export-dynamic -Xlinker --icf=all
# Swift does not inline `package` functions across modules, and the linker's optimizer does.
flags += --experimental-lto-mode full -Xswiftc -Xfrontend -Xswiftc -internalize-at-link
# A check of exclusive access costs about 60 instructions. Debug builds and tests keep them, and so do compilers before 6.3:
# without them, 6.0.3 frees a class's noncopyable property at each change.
swift_version := $(shell swift --version 2>/dev/null | grep -oP 'Swift version \K[0-9.]+')
flags += $(shell printf '%s\n' 6.3 '$(swift_version)' | sort -VC && echo -Xswiftc -enforce-exclusivity=unchecked)
# The runtime uses 70 kB of libstdc++, and loading all of it would cost ten times as much memory.
flags += -Xswiftc -Lscripts/build/linker
# Packed relocations save another half, and need glibc 2.36.
flags += $(shell (echo glibc 2.36; getconf GNU_LIBC_VERSION) | sort -VC && echo -Xlinker -zpack-relative-relocs)

.PHONY: build build-mqtt build-bench build-list-bench build-libraries install install-mqtt install-program uninstall deb deb-arm64

build:
	swift build $(flags) --product touchd $(SWIFT_FLAGS)

build-mqtt build-bench build-list-bench:
	swift build $(flags) --product $(@:build-%=touchd-%) $(SWIFT_FLAGS)

build-libraries:
	swift build $(flags) --target TouchTesting $(SWIFT_FLAGS)

.build/release/touchd:
	$(MAKE) build

.build/release/touchd-mqtt:
	$(MAKE) build-mqtt

install: install-program
	strip $(root)/bin/touchd
	for unit in touchd.service touchd.socket touchd-exec.service; do \
		sed 's|/usr/|$(PREFIX)/|' systemd/$$unit | $(save) $(root)/lib/systemd/system/$$unit || exit; \
	done
	for unit in touchd-exec.service touchd-exec-session.service; do \
		sed 's|/usr/|$(PREFIX)/|' systemd/user/$$unit | $(save) $(root)/lib/systemd/user/$$unit || exit; \
	done
	install -d $(root)/lib/systemd/user/graphical-session.target.wants
	ln -sf ../touchd-exec-session.service $(root)/lib/systemd/user/graphical-session.target.wants/
	install -m 644 systemd/touchd-sleep.service $(root)/lib/systemd/system/
	install -d $(root)/lib/systemd/system/sleep.target.wants
	ln -sf ../touchd-sleep.service $(root)/lib/systemd/system/sleep.target.wants/
	install -D -m 644 systemd/touchd.sysusers $(root)/lib/sysusers.d/touchd.conf
	install -D -m 644 systemd/99-touchd.rules $(root)/lib/udev/rules.d/99-touchd.rules
	test -e $(config) || sed 's|/usr/share|$(PREFIX)/share|' config/regions.yaml | $(save) $(config)

install-mqtt: $(BINARY)-mqtt
	install -D -s -m 755 $(BINARY)-mqtt $(root)/bin/touchd-mqtt
	sed 's|/usr/|$(PREFIX)/|' systemd/touchd-mqtt.service | $(save) $(root)/lib/systemd/system/touchd-mqtt.service
	install -D -m 644 systemd/touchd-mqtt.sysusers $(root)/lib/sysusers.d/touchd-mqtt.conf

# The part of 'install' that the Debian package uses too.
install-program: $(BINARY)
	install -D -m 755 $(BINARY) $(root)/bin/touchd
	install -d $(root)/share/doc/touchd
	install -D -m 644 config/regions.schema.json $(root)/share/touchd/regions.schema.json
	install -m 755 scripts/convert-to-utf8 $(root)/share/touchd/
	install -D -m 644 systemd/user/touchd-exec.desktop $(autostart)
	install -m 644 docs/*.md docs/*.svg docs/*.png $(root)/share/doc/touchd/
	$(touchd) manual | $(save) $(root)/share/man/man1/touchd.1
	for command in $$($(touchd) manual --list); do \
		$(touchd) manual $$command | $(save) $(root)/share/man/man1/touchd-$$command.1 || exit; \
	done
	$(touchd) completions bash | $(save) $(root)/share/bash-completion/completions/touchd
	$(touchd) completions zsh | $(save) $(root)/share/zsh/site-functions/_touchd
	$(touchd) completions fish | $(save) $(root)/share/fish/vendor_completions.d/touchd.fish

# The region file stays.
uninstall:
	rm -rf $(root)/share/touchd $(root)/share/doc/touchd
	rm -f $(root)/bin/touchd $(root)/lib/systemd/system/touchd.service $(root)/lib/systemd/system/touchd.socket \
		$(root)/lib/systemd/system/touchd-sleep.service $(root)/lib/systemd/system/sleep.target.wants/touchd-sleep.service \
		$(root)/lib/systemd/system/touchd-exec.service $(root)/lib/systemd/user/touchd-exec{,-session}.service \
		$(root)/lib/systemd/user/graphical-session.target.wants/touchd-exec-session.service $(root)/lib/sysusers.d/touchd.conf \
		$(root)/lib/udev/rules.d/99-touchd.rules $(root)/share/man/man1/touchd.1 $(root)/share/man/man1/touchd-*.1 \
		$(root)/share/bash-completion/completions/touchd $(root)/share/zsh/site-functions/_touchd \
		$(root)/share/fish/vendor_completions.d/touchd.fish $(autostart) \
		$(root)/bin/touchd-mqtt $(root)/lib/systemd/system/touchd-mqtt.service $(root)/lib/sysusers.d/touchd-mqtt.conf

# scripts/setup takes the place of dpkg's check of the build dependencies, which knows only Debian's own Swift.
deb:
	scripts/setup debhelper dh-python lowdown
	mkdir -p dist
	PACKAGE_FOLDER=dist dpkg-buildpackage --no-check-builddeps --rules-target=clean,binary,clean

deb-arm64:
	scripts/build/cross/build-arm64
