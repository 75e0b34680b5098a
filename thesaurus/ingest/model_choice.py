"""Which embedding model a project uses."""

from thesaurus.config import Config, Project
from thesaurus_etl.text.languages import language_of


def model_name(config: Config) -> str:
    """Empty when the build is to use no model."""
    if config.profile == "corpus-only":
        return ""
    if config.embedding.model is None:
        default = language_of(config.language).embedding_model
        return default.name if default else ""
    return config.embedding.model


def model_state(project: Project) -> str:
    """The checksum of a model that can change. Empty for none, and for the fixed default one."""
    name, revision = model_name(project.config), project.config.embedding.revision
    if not name or not (project.config.embedding.model or revision):
        return ""
    # It is slow to import, for a build that finds nothing changed.
    from thesaurus_etl.models.encoder import Encoder

    return Encoder(name, project.folder, revision).checksum
