#![no_std]
#![no_main]

moondog_firmware::benchmark!(moon_pan, band: 320 * 4, commands: 112, scratch: 384, tables: 3);
