"""The time stamp of a WhatsApp message, in the languages that phones write it in."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from amem_desktop.sources.formats.common.written_times import WrittenTime, written_time

# Each period of the day by the hour at which it starts. It ends within twelve hours.
_PERIOD_STARTS = {
    0: """am morning 上午 凌晨 清晨 早上 早晨 午夜 半夜 午前 오전 새벽 아침
        vorm morgens fm dop de ap pg pagi öö sa sáng madrugada mañana manhã matin πμ дп утра
        ص صباحا فجرا قظ पूर्वाह्न सुबह পূর্বাহ্ণ முற்பகல் ก่อนเที่ยง""",
    10: "中午 mittags mediodía siang trưa दोपहर",
    12: """pm afternoon evening 下午 傍晚 午後 오후 저녁
        nachm abends em odp du ip ptg petang sore ös ch chiều tối tarde soir μμ пп дня вечера
        م مساء ظهرا بظ अपराह्न शाम অপরাহ্ণ பிற்பகல் หลังเที่ยง""",
    18: "night 晚上 夜晚 深夜 밤 nachts noche noite malam đêm ночи रात ليلا",
}
_PERIODS = {word: hour for hour, words in _PERIOD_STARTS.items() for word in words.split()}
_CONNECTOR_WORDS = """à às as a la las alas um uhr alle ore om kl klo at o v в г р ж u h godz pukul
    jam lúc saat เวลา น ч בשעה في الساعة"""
_CONNECTORS = frozenset(_CONNECTOR_WORDS.split())
_DATE = re.compile(r"\d{1,4}(?:(?P<mark>[-./]) ?\d\d?(?P=mark) ?\d{1,4}|年\d\d?月\d\d?日)(?!\d)")
_CLOCK = re.compile(r"(?<!\d)(\d\d?) ?[:.h] ?(\d\d)(?:[:.](\d\d))?(?!\d)")
_EAST_ASIAN = re.compile("[\u4e00-\u9fff가-힣]")
_MOST_WORDS = 4
_IGNORED = dict.fromkeys(map(ord, ".,،\u200e\u200f\u064b"))


@lru_cache(maxsize=256)
def stamp_time(stamp: str, *, allows_any_words: bool) -> WrittenTime | None:
    """It has no clock if an unknown word may be a period of the day."""
    if (time := written_time(stamp)) and time.clock:
        return time
    plain = unicodedata.normalize("NFKC", stamp).replace("\u200f", "").lower()
    date = _DATE.search(plain)
    rest = f"{plain[: date.start()]} {plain[date.end() :]}" if date else ""
    clock = _CLOCK.search(rest)
    if not (date and clock and (day := written_time(date[0]))):
        return None
    words = f"{rest[: clock.start()]} {rest[clock.end() :]}".translate(_IGNORED).split()
    if len(words) > _MOST_WORDS or any(map(str.isdecimal, "".join(words))):
        return None
    hour, minute, second = int(clock[1]), int(clock[2]), int(clock[3] or 0)
    if hour > 23 or minute > 59 or second > 59:
        return None
    known_hour = _hour_of_day(hour, words)
    if known_hour is None and not allows_any_words:
        return None
    known_hour = hour if hour > 12 else known_hour
    iso_clock = "" if known_hour is None else f"{known_hour:02}:{minute:02}:{second:02}"
    if _EAST_ASIAN.search(rest):  # where even a short year comes first
        day = written_time(f"{date[0]} 上午1:00") or day
    return replace(day, text=stamp.strip(), clock=iso_clock)


def _hour_of_day(hour: int, words: list[str]) -> int | None:
    # Some are written in pieces, as "p. m." is, and some end a phrase, such as "de la tarde".
    endings = ("".join(words[first:]) for first in range(len(words)))
    start = next((_PERIODS[ending] for ending in endings if ending in _PERIODS), None)
    if start is None:
        return hour if _CONNECTORS.issuperset(words) else None
    return (start + (hour - start) % 12) % 24
