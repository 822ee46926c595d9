"""Facts that change, and facts that only resemble each other. All are model-written."""

from typing import NamedTuple


class UpdateCase(NamedTuple):
    first: str
    change: str
    question: str
    old: str = "100"  # the words by which each value is known
    new: str = "150"


CHANGES = (
    UpdateCase(
        "My budget for new headphones is $100.",
        "I raised my headphones budget to $150.",
        "What is my budget for headphones?",
    ),
    UpdateCase(
        "I can spend $100 on Dad's birthday present.",
        "Actually, make that $150 for Dad's present.",
        "How much can I spend on Dad's present?",
    ),
    UpdateCase(
        "We set aside $100 a month for the garden.",
        "The garden budget is now $150 a month.",
        "What is the monthly garden budget?",
    ),
    UpdateCase(
        "I don't want to pay more than $100 for a tent.",
        "Good tents cost more, so I'll go up to $150.",
        "What is the most I will pay for a tent?",
    ),
    UpdateCase(
        "The team lunch has a budget of $100.",
        "My boss approved $150 for the team lunch instead of $100.",
        "What is the budget for the team lunch?",
    ),
    UpdateCase(
        "Groceries should stay under $100 a week.",
        "Prices went up, and my weekly grocery limit is $150 from today.",
        "What is my weekly grocery limit?",
    ),
    UpdateCase(
        "I have $100 for a used bike.",
        "I sold some books, so I have $150 for the bike.",
        "How much do I have for the bike?",
    ),
    UpdateCase(
        "Let's cap the hotel at $100 a night.",
        "Scratch the old hotel cap. $150 a night is fine.",
        "What is the cap for the hotel?",
    ),
    UpdateCase(
        "For the office chair I was thinking $100 at most.",
        "Change of plan: the chair can cost $150.",
        "How much can the office chair cost?",
    ),
    UpdateCase(
        "My phone repair budget is $100.",
        "Add fifty to the repair budget, which makes it $150.",
        "What is my phone repair budget?",
    ),
    UpdateCase(
        "I live in Leeds.",
        "I moved to Bristol last week.",
        "Where do I live now?",
        "Leeds",
        "Bristol",
    ),
    UpdateCase(
        "My piano lesson is on Tuesday at the music school.",
        "My piano lesson has moved to Friday.",
        "What day is my piano lesson?",
        "Tuesday",
        "Friday",
    ),
    UpdateCase(
        "I take 20 mg of atorvastatin every night.",
        "My doctor doubled the atorvastatin to 40 mg.",
        "How much atorvastatin do I take?",
        "20 mg",
        "40 mg",
    ),
    UpdateCase(
        "I work at Northwind as an accountant.",
        "I started a new job at Contoso on Monday.",
        "Where do I work now?",
        "Northwind",
        "Contoso",
    ),
    UpdateCase(
        "Our team has 6 engineers.",
        "We hired three people, so the team is 9 engineers now.",
        "How many engineers are in the team?",
        "6",
        "9",
    ),
    UpdateCase(
        "My thesis is due on 14 June.",
        "The thesis deadline was pushed back to 28 June.",
        "When is my thesis due?",
        "14",
        "28",
    ),
    UpdateCase(
        "The staging server runs on port 8080.",
        "I changed the staging server to port 9090.",
        "Which port does staging run on?",
        "8080",
        "9090",
    ),
    UpdateCase(
        "I drive a blue Corolla.",
        "I sold the Corolla and bought a Mazda yesterday.",
        "What car do I drive?",
        "Corolla",
        "Mazda",
    ),
    UpdateCase(
        "My train to Glasgow leaves at 09:15.",
        "The Glasgow train now leaves at 11:40.",
        "When does my train to Glasgow leave?",
        "9:15",
        "11:40",
    ),
    UpdateCase(
        "우리 집 월세는 65만 원이야.",
        "다음 달부터 월세가 70만 원으로 올랐어.",
        "월세가 얼마야?",
        "65",
        "70",
    ),
)
# Both of a pair stay true.
LOOK_ALIKES = (
    ("My budget for headphones is $100.", "My budget for a monitor is $150."),
    ("I spent $100 on groceries last week.", "I spent $150 on groceries yesterday."),
    ("I can spend $100 on Dad's present.", "I can spend $150 on Mum's present."),
    ("My daughter is 6 years old.", "My son is now 9 years old."),
    ("I cycled 30 km on Saturday.", "I cycled 45 km on Sunday."),
    ("My piano lesson is on Tuesday.", "My Spanish lesson has moved to Friday."),
    ("I take 20 mg of atorvastatin every night.", "I now take 10 mg of lisinopril every morning."),
    ("I live in Leeds.", "My brother moved to Bristol last week."),
    ("The staging server runs on port 8080.", "The production server runs on port 443."),
    ("My train to Glasgow leaves at 09:15.", "My train back from Glasgow leaves at 18:40."),
    ("My thesis is due on 14 June.", "My tax return is due on 28 June."),
    ("I read 3 books in January.", "I finally read 5 books in February."),
    ("I work at Northwind as an accountant.", "My wife started a new job at Contoso."),
    ("I drive a blue Corolla.", "I sold my old bicycle yesterday."),
    ("I love Italian food.", "I do not like Italian wine."),
    ("The hotel in Rome costs €120 a night.", "The hotel in Naples costs €90 a night."),
    ("I scored 72% on the first chemistry exam.", "I scored 85% on the second chemistry exam."),
    ("My electricity bill was $80 in March.", "My electricity bill was $95 in April."),
    ("I have 2 cats.", "My neighbour has 3 cats."),
    ("우리 집 월세는 65만 원이야.", "사무실 월세는 120만 원이야."),
)
