"""The review queue, a case at a time, and the way into it for readers."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from portal.accounts.roles import SignedInRequest, reader_required
from portal.catalogue.models import Doubt, Mention, Work
from portal.desk import operations
from portal.desk.comparison import best_known_first
from portal.desk.errors import Refusal
from portal.desk.forms import ReportForm
from portal.desk.models import Operation, Report
from portal.desk.review.queue import SECTIONS, Case, rivals_of, waiting_cases, waiting_counts
from portal.desk.source_pages import source_page
from portal.desk.views.common import DeskRequest, attempt, desk_page, number, numbers


@desk_page
def review(request: DeskRequest) -> HttpResponse:
    if request.method == "POST":
        _rule(request)
        return redirect(request.get_full_path())
    section = name if (name := request.GET.get("only")) in SECTIONS else None
    counts = waiting_counts()
    total = counts[section] if section else sum(counts.values())
    skipped = min(number(request.GET, "skip") or 0, total)
    context: dict[str, Any] = {
        "sections": [(part, counts[part.name]) for part in SECTIONS.values()],
        "section": section,
        "everything": sum(counts.values()),
        "total": total,
        "skipped": skipped,
        "last": Operation.objects.filter(user=request.user, reverses=None, undone_by=None).first(),
    }
    if cases := waiting_cases(skipped + 1, section)[skipped:]:
        context |= {"case": cases[0], **_details(request, cases[0])}
    return render(request, "desk/review.html", context)


def _details(request: DeskRequest, case: Case) -> dict[str, Any]:
    if case.section == "report":
        report = Report.objects.get(id=case.key)
        return {"report": report, "work": report.work.merged_into or report.work}
    if case.section == "extraction":
        mention = Mention.objects.get(id=case.key)
        return {
            "mention": mention,
            "works": [mention.work],
            "source": source_page(mention, number(request.GET, "leaf")),
        }
    doubt = Doubt.objects.get(id=case.key)
    if case.section == "ambiguous":
        rivals = rivals_of(doubt)
        return {"mention": doubt.mention, "works": [rival.other.work for rival in rivals]}
    printed = {mention.work_id: str(mention) for mention in (doubt.mention, doubt.other)}
    works = best_known_first([mention.work for mention in (doubt.mention, doubt.other) if mention.work])
    return {"doubt": doubt, "works": works, "printed": [printed[work.id] for work in works]}


def _rule(request: DeskRequest) -> None:
    sent, seen = request.POST, request.seen
    first, *others = numbers(sent, "id") or [0]
    match sent.get("verdict"):
        case "same":
            attempt(request, operations.merge_works, first, others, seen=seen)
        case "different":
            attempt(request, operations.keep_apart, first, others, seen=seen)
        case "right":
            attempt(request, operations.confirm_mention, first, seen=seen)
        case "remove":
            attempt(request, operations.remove_mentions, [first], seen=seen)
        case "close":
            attempt(request, operations.close_report, first)


@reader_required
def report(request: SignedInRequest, id: int) -> HttpResponse:
    work = get_object_or_404(Work, id=id)
    work = get_object_or_404(Work.objects.visible_to(request.user), id=work.merged_into_id or id)
    form = ReportForm(request.POST or None, label_suffix="")
    if form.is_valid():
        try:
            operations.report_mistake(request.user, work.id, form.cleaned_data["text"])
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Thank you. A librarian will look at it."))
            return redirect(work)
    return render(request, "desk/report.html", {"work": work, "form": form})
