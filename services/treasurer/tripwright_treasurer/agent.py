"""The treasurer converts money and keeps expense claims.

Most runs of Tripwright never call it, so its parts are loaded by the first job that needs them.
"""

from tripwright.contracts.treasury import ConvertJob, ExpensesJob, SpendingJob
from tripwright.serving.agent import Agent, Call, Reply, Skill, Turn
from tripwright.wiring import Resources


def takes_as_answer(opening: Turn, turn: Turn) -> bool:
    from tripwright_treasurer import intents

    return not intents.starts_afresh(turn.text)


def create_agent(resources: Resources) -> Agent:
    async def run(call: Call, job: ConvertJob | ExpensesJob | SpendingJob) -> Reply:
        from tripwright_treasurer import dispatch

        return await dispatch.run(resources, call, job)

    async def converse(call: Call) -> Reply:
        from tripwright_treasurer import dispatch

        if job := dispatch.job_in_words(call.text, call):
            return await run(call, job)
        examples = "\n".join(f"- {example}" for skill in agent.skills for example in skill.examples)
        return Reply(None, f"I convert money and keep expense claims. Try:\n\n{examples}")

    agent = Agent(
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
                run=run,
            ),
            Skill(
                id="expenses",
                name="Expense claims",
                description=(
                    "Records claims from a form and decides them by your policy. Lists, imports "
                    "and exports them, keeps their receipts, and edits the policy and the table "
                    "of fees."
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
                run=run,
            ),
            Skill(
                id="spending",
                name="Planned against spent",
                description="Sets the claims that belong to a saved plan against its total.",
                examples=["How much have I spent on plan k3v7q2ab?"],
                input=SpendingJob,
                run=run,
            ),
        ],
        converse=converse,
        takes_as_answer=takes_as_answer,
    )
    return agent
