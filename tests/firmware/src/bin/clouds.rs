#![no_std]
#![no_main]

moondog_firmware::benchmark!(clouds, band: 320 * 7, commands: 8, scratch: 512, tables: 1);
