/* The bootloader. It applies any pending update, verifies the image in place, and starts it. It
 * stays on the reset clock, so one build serves every STM32F4 board. */
#include "bootloader/console.h"
#include "bootloader/flash.h"
#include "bootloader/layout.h"
#include "bootloader/meter.h"
#include "bootloader/schemes.h"
#include "bootloader/stores.h"
#include "util/bytes.h"

#include <libopencm3/cm3/scb.h>

static void say_refused(const char *what, hbs_boot_status cause) {
    console_text(what);
    console_text(" refused: ");
    console_text(hbs_boot_status_text(cause));
    console_text("\r\n");
}

static void require(const char *what, hbs_boot_status status) {
    if (status == HBS_BOOT_OK) {
        return;
    }
    say_refused(what, status);
    console_text("boot: halted\r\n");
    for (;;) {
        __asm__ __volatile__("wfi");
    }
}

/* The slot is erased last, so a power cut before then leaves the update for the next boot. */
static void take_update(store_pair *stores, hbs_signed_file *update,
                        const hbs_boot_checker *checker) {
    if (hbs_load32_be(update_slot) == UINT32_MAX) {
        return;
    }
    hbs_bytes slot = {update_slot, (uintptr_t)image_slot - (uintptr_t)update_slot};
    hbs_sink sink = stores_sink(stores);
    hbs_boot_status status = hbs_boot_read(update, HBS_BOOT_UPDATE, slot, true);
    if (status == HBS_BOOT_OK) {
        status = hbs_trust_apply(&sink, &stores->store, update, checker);
    }
    /* A valid update that could not be stored might revoke this image, so do not boot. */
    if (status == HBS_BOOT_OK || status == HBS_BOOT_WRITE) {
        require("boot: update", status == HBS_BOOT_OK ? stores_commit(stores) : status);
        console_number("boot: update ", update->number, " applied\r\n");
    } else {
        say_refused("boot: update", status);
    }
    sector_erase(update_slot);
}

static hbs_boot_status check_image(hbs_entry_point *entry, hbs_signed_file *image,
                                   const hbs_trust_store *store, const hbs_boot_checker *checker) {
    hbs_boot_status status = hbs_boot_read(image, HBS_BOOT_IMAGE, flash_from(image_slot), true);
    if (status == HBS_BOOT_OK) {
        meter_image_found();
        status = hbs_image_admit(image, store, checker);
        meter_image_checked();
    }
    return status == HBS_BOOT_OK ? hbs_image_entry(entry, image, (uintptr_t)image_slot) : status;
}

static hbs_boot_status bar_older_versions(store_pair *stores, const hbs_signed_file *image) {
    if (image->number == stores->store.lowest_version) {
        return HBS_BOOT_OK;
    }
    hbs_sink sink = stores_sink(stores);
    hbs_boot_status status = hbs_trust_raise(&sink, &stores->store, image);
    return status == HBS_BOOT_OK ? stores_commit(stores) : status;
}

_Noreturn static void start(const hbs_signed_file *image, hbs_entry_point entry) {
    console_stop();
    SCB_VTOR = (uintptr_t)image->payload.bytes;
    __asm__ __volatile__("dsb\n isb\n msr msp, %0\n bx %1" : : "r"(entry.stack), "r"(entry.reset));
    __builtin_unreachable();
}

int main(void) {
    store_pair stores;
    hbs_signed_file file;
    hbs_entry_point entry = {0};
    hbs_boot_checker checker = schemes_checker();
    checker.signature_checked = meter_signature_checked;

    meter_start();
    console_start();
    require("boot: trust store", stores_open(&stores));
    take_update(&stores, &file, &checker);
    require("boot: image", check_image(&entry, &file, &stores.store, &checker));
    require("boot: image", bar_older_versions(&stores, &file));
    meter_report();
    console_number("boot: starting version ", file.number, "\r\n");
    start(&file, entry);
}
