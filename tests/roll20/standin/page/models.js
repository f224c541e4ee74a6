// Models and collections with the surface of an old Backbone: no listenTo, and no event for an equal value.

class Events {
  #handlers = [];

  on(names, handler, context) {
    for (const name of names.split(/\s+/)) this.#handlers.push({ name, handler, context });
    return this;
  }

  off(names, handler) {
    const matches = (one) => (!names || names.split(/\s+/).includes(one.name)) && (!handler || one.handler === handler);
    this.#handlers = this.#handlers.filter((one) => !matches(one));
    return this;
  }

  trigger(event, ...details) {
    for (const { name, handler, context } of [...this.#handlers]) {
      if (name === event) handler.apply(context ?? this, details);
      if (name === "all") handler.call(context ?? this, event, ...details);
    }
    this.collection?.trigger(event, ...details);
  }
}

export class Model extends Events {
  constructor(attributes, persist = () => {}) {
    super();
    Object.assign(this, { id: attributes.id, attributes: { ...attributes }, persist });
  }

  get(name) {
    return this.attributes[name];
  }

  set(name, value) {
    const changes = Object.entries(typeof name === "string" ? { [name]: value } : name).filter(
      ([key, next]) => JSON.stringify(next) !== JSON.stringify(this.attributes[key]),
    );
    Object.assign(this.attributes, Object.fromEntries(changes));
    for (const [key, next] of changes) this.trigger(`change:${key}`, this, next);
    if (changes.length) this.trigger("change", this);
    return this;
  }

  save(changes = {}) {
    this.set(changes).persist(this.toJSON());
    return this;
  }

  toJSON() {
    return { ...this.attributes };
  }
}

export class Collection extends Events {
  models = [];

  get length() {
    return this.models.length;
  }

  get(id) {
    return this.models.find((model) => model.id === id);
  }

  add(model) {
    model.collection = this;
    this.models.push(model);
    this.trigger("add", model, this);
  }

  remove(model) {
    this.models = this.models.filter((other) => other !== model);
    this.trigger("remove", model, this);
  }

  reset(models) {
    this.models = models;
    for (const model of models) model.collection = this;
    this.trigger("reset", this);
  }

  toJSON() {
    return this.models.map((model) => model.toJSON());
  }
}

for (const name of ["forEach", "map", "filter", "find"]) {
  Collection.prototype[name] = function (visit) {
    return this.models[name](visit);
  };
}
Collection.prototype.each = Collection.prototype.forEach;
