"""Times in statements and questions. Everything is said on Monday 2 November 2026 at 10:00."""

import random
import unittest
from datetime import date, datetime, timedelta, timezone

from human_memory.language.dates import asked_days, next_occurrence, read_dates
from human_memory.language.literal import literal_list
from human_memory.language.words import Text

ZONE = timezone(timedelta(hours=8))
SAID = datetime(2026, 11, 2, 10, tzinfo=ZONE)

# Each row is the answer, then the texts that give it. A day with no year is in 2026.
DUE = """
11-02 | I need to call the bank today | 今天要交房租 | 下午要开会 | dinner with Bo tonight
11-03 | 明天要交周报 | dentist tmrw | I told her I would come tomorrow | 明天一点胃口都不会有
11-04 | boiler man comes the day after tomorrow | haircut this Wednesday | 後天體檢
11-05 | 大后天交回执 | 三天后出发 | results in 3 days | 周四提醒我续证
11-06 | booked a table for Friday | 买了周五的票 | 这周五交稿 | report due Fri
11-06 | not Thursday, Friday
11-06 | the call was moved from Tuesday to Friday | 会议从周二改到周五了 | On Friday, we fly
11-06 | our adopted son arrives on Friday | 周五就要到期了 | I am worried about the test on Friday
11-07 | camping this weekend | 周末去爬山 | promised to help on sat
11-08 | 礼拜天去机场 | 这周日去看她 | finish it by the end of the week
11-09 | dentist on Monday | 下周一交 | 下个星期一面试
11-10 | interview Tuesday next week | next week I am in York, and the talk is on Tuesday
11-12 | jab booked for 11/12 | 还有10天过期 | ten days from now
11-13 | next Friday | 下周五 | freeze is Nov. 13 | a week on Friday | Friday, November 13th
11-14 | 14号汇演 | 十一月十四日 | 下周末去 | she comes on the 14th | the fourteenth of November
11-15 | 我下周去爱尔兰 | 下周一起吃饭 | I move next week
11-08 | 这周内交
11-20 | flying out 11/20 | 11/20出差
11-19 | on the 19th remember the bins
12-17 | 一个半月后考试
12-18 | they stay for three weeks from 18th December
11-03T07:45 | tomorrow at 7.45 am
11-16 | in a fortnight | 两周后 | 下下周一 | two weeks from today
11-25 | closes 2026-11-25 | 2026/11/25截止 | 25.11.2026 | 25 Nov 2026 | 二〇二六年十一月二十五日
11-26 | home for Thanksgiving | 感恩节回家
11-27 | the last Friday of November | Black Friday
11-30 | 月底之前要交 | 这个月底 | by the end of this month
12-02 | in a month | 一个月后
12-03 | away December 3-5 | 12月3日到5日出差 | away from Dec 3 to Dec 5 | 下个月3号
12-12 | 12月第二个周末去哈尔滨
12-23 | two days before Christmas
12-25 | hosting on Christmas Day | 聖誕節請客
2027-01-10 | we emigrate on jan 10 | 明年1月10号
2027-02-05 | 除夕回家
2027-02-06 | 春节回老家 | 正月初一 | visiting for Chinese New Year
2027-03-28 | see you at Easter
2027-05-05 | the wedding is on 5 May | the wedding is may 5th
2027-09-15 | 农历八月十五要回家 | 明年中秋
2028-02-29 | the party will be on February 29
11-02T10:30 | leaving in half an hour | 半小时后出发 | call me in 30 minutes
11-02T15:00 | meeting at 3pm | 下午三点开会 | today at 3
11-02T18:00 | 今晚六点有个电话 | call tonight at 6
11-03T08:00 | remind me at 8am | 明早八点 | tomorrow morning at 8
11-03T13:00 | 明天下午一点 | tomorrow I see the dentist at 1 pm
11-04T00:00 | 明晚12点截止 | due tomorrow at midnight
11-06T15:30 | Friday at 3:30pm | 周五下午三点半 | 周五15:30 | 2026-11-06T15:30
11-06T15:30 | half past three on Friday
11-07T10:00 | 周六十点 | 10am Saturday
"""
HAPPENED = """
11-02 | ran 5k this morning | 今天确诊了 | two hours ago
11-01 | 我爸昨天去世了 | My mother died last night | 昨晚吵了一架 | we met on Sunday
10-30 | I had to work on Friday | 周五去了医院 | last Friday | 上周五
10-30 | 3 days ago | 三天前 | On Friday, we left
10-31 11-01 | last weekend | 上周末
10-26 11-01 | last week | 上个星期 | the other day
10-26 11-02 | in the past week | 最近一周
10-20 | 10月20号体检 | I paid on the 20th
10-01 10-31 | 我上个月搬到上海了 | last month
09-25 | 中秋回了老家
08-01 09-30 | 8月到9月去了云南 | I was away between August and September | 8-9月住院了
08-01 08-31 | three months ago | 三个月前
06-19 | 端午节吃了粽子
06-01 08-31 | last summer | 今年夏天
03-01 03-10 | we moved in early March | 三月初搬了家
03-21 03-31 | 3月下旬去了杭州 | it broke in late March
2025-10-01 2025-10-07 | 去年国庆
2025-12-25 | last Christmas
2024-01-01 2024-12-31 | two years ago | 前年 | in 2024 | 2024年
2023-05-01 2023-05-31 | May 2023 | 2023年5月 | in May of 2023
2017-11-18 | 我们是17年11月18号领的证
10-08 | twenty five days ago
1991-02-02 | I was born on 2 Feb 1991 | 我是91年2月2号出生的
"""
YEARLY = """
2027-03-05 | Mum's birthday is March 5 | 我妈生日是3月5号 | her birthday was on 5 March
2027-06-12 | our anniversary is the 12th of June | 每年6月12日是结婚纪念日
11-03 | tomorrow is Bo's birthday | 明天是我生日
"""
ASKED = """
11-01 | [昨天]我说了什么 | What was I doing [yesterday]?
11-03 | [明天]有什么安排
11-01 11-30 | What's due [this month]?
10-30 | Who did I see on [Friday]? | [上周五晚上]我吃的什么 | [周五]我去哪了
11-06 | What do I have on [Friday]? | [周五]有什么安排
2025-12-01 2025-12-31 | What did I buy in [December]? | [12月份]我买了什么
12-01 12-31 | Where will I be in [December]?
01-11 01-20 | [1月中旬]看了什么展 | What did I see in [mid-January]?
03-01 11-02 | What have I read since [March]?
2025-11-02 11-02 | Who visited in [the last year]?
2023-10-13 | What did she paint on [October 13, 2023]? | Who came on [13 October, 2023]?
2024-01-10 | What did he watch on [10.01.2024]?
2024-01-05 | What did she make on the [Friday before 10.01.2024]?
2024-01-01 2024-01-07 | Where did she go in the [first week of 2024]?
2024-03-01 2024-05-31 | Where did she go in the [spring of 2024]?
09-01 09-30 | [9月份]的一次通话 | [9月]的2个项目 | 他[九月]提到要买什么
2025-07-01 2025-12-31 | [2025年下半年]的预算
"""
NO_TIME = """
I may go | you may be right | we march on | she sat down | the sun is out | April said hello
leaves fall | I love autumn | I swim every Friday | I swim on Fridays | I cook on Sunday nights
每周六爬山 | 我一般周五健身 | 每个月15号发工资 | 一周三次 | 有一点累 | 我有三点建议
车停在B2层17号 | 坐2号线 | 我穿17号 | 住5号楼 | 以前天天跑步 | 积累了十年经验 | 五年级
upgrade to 3.10.12 | version 1.2.2024 | build-2024 | a 16:9 screen | add 1/2 cup | open 24/7
on the 3rd floor | for the first time | I walked 2000 steps | it costs $2020 | I am going to run
finished it in 3 days | for three years | 30 February | 2026-13-45 | What did I do recently?
坐4号线上班 | 五日游 | first time in four years | nothing ships on a Friday | on the 12th floor
十来年了 | I give it 7/10 | a 5/16 inch bolt | scored 11/20 | 血压120/80
最近怎么样 | Have I ever been to Rome? | the last day of school
"""


def day(written):
    full = written if written[4:5] == "-" else f"2026-{written}"
    if "T" in full:
        return datetime.fromisoformat(full).replace(tzinfo=ZONE)
    return date.fromisoformat(full)


def span(written):
    ends = written.split()
    return day(ends[0]), day(ends[-1])


def rows(table):
    for line in table.strip().split("\n"):
        answer, *texts = line.split(" | ")
        for text in texts:
            yield text, answer


def read(text, said=SAID):
    return read_dates(Text(text), said)


class StatementTest(unittest.TestCase):
    def test_due(self):
        for text, answer in rows(DUE):
            with self.subTest(text):
                dates = read(text)
                self.assertEqual((dates.due, dates.yearly), (day(answer), False))

    def test_past_events_have_no_due(self):
        for text, answer in rows(HAPPENED):
            with self.subTest(text):
                dates = read(text)
                self.assertEqual((dates.happened, dates.due), (span(answer), None))

    def test_birthdays_come_round(self):
        for text, answer in rows(YEARLY):
            with self.subTest(text):
                dates = read(text)
                self.assertEqual((dates.due, dates.yearly), (day(answer), True))

    def test_a_lunar_birthday_is_due_but_has_no_fixed_date(self):
        dates = read("奶奶生日是农历八月十五")
        self.assertEqual((dates.due, dates.yearly), (date(2027, 9, 15), False))

    def test_lookalikes_and_habits_name_no_day(self):
        for text in NO_TIME.strip().replace("\n", " | ").split(" | "):
            with self.subTest(text):
                self.assertEqual(read(text).mentioned, ())

    def test_resolved_against_when_it_was_said(self):
        dates = read("Saw the doctor yesterday", datetime(2023, 5, 24, tzinfo=ZONE))
        self.assertEqual(dates.happened, span("2023-05-23"))

    def test_one_text_can_look_both_ways(self):
        dates = read("I saw the doctor on Friday. The scan is on Thursday.")
        self.assertEqual(dates.mentioned, (span("10-30"), span("11-05")))
        self.assertEqual((dates.happened, dates.due), (span("10-30"), day("11-05")))

    def test_this_winter_in_january_is_the_one_under_way(self):
        for text in ("this winter", "今年冬天"):
            dates = read(text, datetime(2027, 1, 15, tzinfo=ZONE))
            self.assertEqual(dates.mentioned, (span("12-01 2027-02-28"),))

    def test_any_row_of_date_words_gives_ordered_spans(self):
        chance = random.Random(1)
        lists = [*literal_list("dates").values(), *literal_list("date_parts").values()]
        lists += [["3", "0", "31", "999", "2024", "十二", "3rd", "9:30", "2/30", "1-2", "²"]] * 40
        moments = [SAID, datetime.min.replace(tzinfo=ZONE), datetime.max.replace(tzinfo=ZONE)]
        for _ in range(3000):
            words = [chance.choice(entries) for entries in chance.choices(lists, k=6)]
            text, said = Text(chance.choice(["", " "]).join(words)), chance.choice(moments)
            asked = [days for _, _, days in asked_days(text, said)]
            for first, last in (*read_dates(text, said).mentioned, *asked):
                self.assertLessEqual(first, last, text.raw)


class QuestionTest(unittest.TestCase):
    def test_the_whole_expression_and_its_days(self):
        for marked, answer in rows(ASKED):
            with self.subTest(marked):
                text = Text(marked.replace("[", "").replace("]", ""))
                expected = (marked.index("["), marked.index("]") - 1, span(answer))
                self.assertEqual(asked_days(text, SAID), [expected])

    def test_vague_words_are_not_spans(self):
        for text in ("What did I do recently?", "最近怎么样", "Have I ever been to Rome?"):
            self.assertEqual(asked_days(Text(text), SAID), [])


class CalendarTest(unittest.TestCase):
    def test_movable_holidays(self):
        known = {
            "春节": "1985-02-20 2000-02-05 2020-01-25 2023-01-22 2024-02-10 2025-01-29 2026-02-17"
            " 2027-02-06 2028-01-26 2029-02-13 2030-02-03 2033-01-31 2034-02-19",
            "中秋": "2017-10-04 2020-10-01 2023-09-29 2024-09-17 2025-10-06",
            "端午": "2020-06-25 2023-06-22 2024-06-10 2025-05-31",
            "七夕": "2023-08-22 2024-08-10 2025-08-29",
            "清明": "2023-04-05 2024-04-04 2025-04-04 2026-04-05",
            "复活节": "1954-04-18 1981-04-19 2000-04-23 2024-03-31 2025-04-20 2038-04-25",
            "感恩节": "2023-11-23 2024-11-28",
        }
        for name, days in known.items():
            for written in days.split():
                with self.subTest(name=name, day=written):
                    self.assertEqual(read(f"{written[:4]}年{name}").mentioned[0][0], day(written))

    def test_next_occurrence(self):
        for due, today, expected in (
            ("1990-11-02", "11-02", "11-02"),
            ("1990-11-01", "11-02", "2027-11-01"),
            ("2030-01-01", "11-02", "2030-01-01"),
            ("2024-02-29", "11-02", "2027-02-28"),
            ("2024-02-29", "2027-03-01", "2028-02-29"),
        ):
            self.assertEqual(next_occurrence(day(due), day(today)), day(expected))
