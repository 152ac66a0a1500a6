"""The treasurer converts money and keeps expense claims.

Most runs of Tripwright never call it, so its parts are loaded by the first job that needs them.
"""

from tripwright.contracts.treasury import ConvertJob, ExpensesJob, SpendingJob
from tripwright.serving.agent import Agent, Call, Reply, Skill, Turn
from tripwright.wiring import Resources


async def convert(call: Call, job: ConvertJob) -> Reply:
    from tripwright_treasurer import converting

    return await converting.convert(call, job)


async def expenses(call: Call, job: ExpensesJob) -> Reply:
    from tripwright_treasurer import desk

    return await desk.expenses(call, job)


async def spending(call: Call, job: SpendingJob) -> Reply:
    from tripwright_treasurer import listing

    return await listing.spending(call, job)


async def converse(call: Call) -> Reply:
    from tripwright_treasurer import desk

    examples = "\n".join(f"- {example}" for skill in AGENT.skills for example in skill.examples)
    greeting = f"I convert money and keep expense claims. Try:\n\n{examples}"
    return await desk.answer(call) or Reply(None, greeting)


def takes_as_answer(opening: Turn, turn: Turn) -> bool:
    from tripwright_treasurer import intents

    return not intents.starts_afresh(turn.text)


def create_agent(resources: Resources) -> Agent:
    return Agent(
        name="treasurer",
        description="Converts money after fees, and records expense claims. It moves no money.",
        skills=[
            Skill(
                id="convert",
                name="Convert money",
                description="Converts an amount after a payment method's fee, at a dated rate.",
                examples=[
                    "Convert 1,250 USD to INR by bank transfer",
                    "How much is 3000 yen in euros?",
                ],
                input=ConvertJob,
                run=convert,
            ),
            Skill(
                id="expenses",
                name="Expense claims",
                description=(
                    "Records claims from a form and decides them by your policy. Lists, imports and "
                    "exports them, keeps their receipts, and edits the policy and the table of fees."
                ),
                examples=[
                    "Can you reimburse me $20 for lunch?",
                    "2027-04-06, amount: 3000 yen, lunch with a client",
                    "List my expenses over $50 in April 2027",
                    "Export my expenses as CSV",
                    "Set my expense cap to 200 EUR",
                    "Show the fees for each payment method",
                ],
                input=ExpensesJob,
                run=expenses,
            ),
            Skill(
                id="spending",
                name="Planned against spent",
                description="Sets the claims that belong to a saved plan against its total.",
                examples=["How much have I spent on this trip?"],
                input=SpendingJob,
                run=spending,
            ),
        ],
        converse=converse,
        takes_as_answer=takes_as_answer,
    )


AGENT = create_agent(Resources())  # TEMPORARY
