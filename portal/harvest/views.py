from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from portal.accounts.roles import SignedInRequest, librarian_required
from portal.harvest import harvesting, tasks
from portal.harvest.forms import RepositoryForm
from portal.harvest.models import Repository
from portal.ingest.collections import open_collection
from portal.queue import enqueue


@librarian_required
def repositories(request: SignedInRequest, id: int) -> HttpResponse:
    collection = open_collection(id)
    form = RepositoryForm(request.POST or None)
    if form.is_valid():
        _start(harvesting.add_repository(collection, **form.cleaned_data))
        return redirect("repositories", id)
    return render(request, "harvest/repositories.html", {"collection": collection, "form": form})


@librarian_required
def progress(request: SignedInRequest, id: int) -> HttpResponse:
    return render(request, "harvest/_progress.html", {"collection": open_collection(id)})


@require_POST
@librarian_required
def control(request: SignedInRequest, id: int) -> HttpResponse:
    repository = get_object_or_404(harvesting.active_repositories(), id=id)
    match request.POST.get("do"):
        case "harvest" | "everything" as action:
            _start(repository, everything=action == "everything")
        case "stop":
            harvesting.stop(repository)
        case "forget":
            repository.delete()
    return redirect("repositories", repository.collection_id)


def _start(repository: Repository, everything: bool = False) -> None:
    harvesting.begin(repository, everything)
    enqueue(tasks.harvest_pages, repository.id)
