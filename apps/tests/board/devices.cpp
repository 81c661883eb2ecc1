// The calls of <hinoki/board.h> and <sil.h> that need no clock.
#include <hinoki/board.h>
#include <hinoki/test.h>
#include <sil.h>

HINOKI_TEST(bad_interrupt_arguments_are_refused) {
  HINOKI_CHECK(!hinoki_interrupt_enable(INHNO_SPARE_TIMER, 0));
  HINOKI_CHECK(!hinoki_interrupt_enable(INHNO_SPARE_TIMER, HINOKI_DIRECT_PRIORITY + 1));
  HINOKI_CHECK(!hinoki_interrupt_enable(HINOKI_INTERRUPT_LIMIT, 1));
  HINOKI_CHECK(!hinoki_interrupt_enable(0, 1));
  HINOKI_CHECK(!hinoki_spare_timer_start(0, 1));
  HINOKI_CHECK(!hinoki_spare_timer_start(20'001, 1));
}

HINOKI_TEST(sil_accessors_order_bytes) {
  alignas(4) unsigned char bytes[4] = {0x12, 0x34, 0x56, 0x78};
  HINOKI_CHECK_EQ(sil_reb_mem(bytes), 0x12);
  HINOKI_CHECK_EQ(sil_reh_bem(bytes), 0x1234);
  HINOKI_CHECK_EQ(sil_reh_lem(bytes), 0x3412);
  HINOKI_CHECK_EQ(sil_rew_bem(bytes), 0x12345678);
  HINOKI_CHECK_EQ(sil_rew_lem(bytes), 0x78563412);
  HINOKI_CHECK_EQ(sil_rew_mem(bytes), SIL_ENDIAN == SIL_ENDIAN_BIG ? 0x12345678 : 0x78563412);
  sil_wrw_lem(bytes, 0x01020304);
  sil_wrh_bem(bytes, 0x0506);
  HINOKI_CHECK_EQ(sil_rew_bem(bytes), 0x05060201);
  sil_wrw_bem(bytes, 0x01020304);
  sil_wrh_lem(bytes, 0x0506);
  HINOKI_CHECK_EQ(sil_rew_bem(bytes), 0x06050304);
}

#if HINOKI_HAS_GPIO
HINOKI_TEST(every_output_pin_reads_back_by_itself) {
  constexpr unsigned pin_limit = 128;
  bool is_output[pin_limit];
  unsigned outputs = 0;
  for (unsigned pin = 0; pin < pin_limit; ++pin) {
    hinoki_gpio_write(pin, 0);
    is_output[pin] = hinoki_gpio_configure(pin, HINOKI_PIN_OUTPUT) != 0;
    outputs += is_output[pin] ? 1 : 0;
  }
  HINOKI_CHECK(outputs >= 20);
  for (unsigned high = 0; high < pin_limit; ++high) {
    if (!is_output[high]) continue;
    hinoki_gpio_write(high, 1);
    for (unsigned pin = 0; pin < pin_limit; ++pin) {
      if (is_output[pin]) HINOKI_REQUIRE((hinoki_gpio_read(pin) != 0) == (pin == high));
    }
    hinoki_gpio_write(high, 0);
  }
}
#endif

HINOKI_TEST(no_button_is_pressed) {
  for (unsigned button = 0; button <= HINOKI_BUTTON_COUNT; ++button) {
    HINOKI_CHECK(!hinoki_button_pressed(button));
  }
}

#ifdef MICROBIT
HINOKI_TEST(the_sensors_pins_can_only_be_read) {
  static constexpr unsigned pins[] = {0, 27, 28, 29, 30};
  for (const unsigned pin : pins) {
    HINOKI_CHECK(!hinoki_gpio_configure(pin, HINOKI_PIN_OUTPUT));
    HINOKI_CHECK(hinoki_gpio_configure(pin, HINOKI_PIN_INPUT));
  }
}
#endif

#ifdef MS7727CP01
HINOKI_TEST(enabling_one_of_irq0_to_3_makes_them_separate_pins) {
  const auto pins_are_one_level = [] {
    return (sil_reh_mem(reinterpret_cast<VP>(0xa4000010)) & 0x4000) != 0;
  };
  HINOKI_CHECK(hinoki_interrupt_enable(INHNO_IRQ4, 1));
  HINOKI_CHECK(!hinoki_interrupt_enable(INHNO_IRQ2, 0));
  HINOKI_CHECK(pins_are_one_level());
  HINOKI_CHECK(hinoki_interrupt_enable(INHNO_IRQ2, 1));
  HINOKI_CHECK(!pins_are_one_level());
}

HINOKI_TEST(the_console_keeps_dtr_and_rts_raised) {
  HINOKI_CHECK_EQ(sil_reh_mem(reinterpret_cast<VP>(0xbb000008)) & 3, 3);
}
#endif
