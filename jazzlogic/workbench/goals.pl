:- module(goals,
          [ variables/3,        % +Vocabulary, +Text, -Reply
            answers/5           % +Vocabulary, +Goal, +Reading, +Limits, -Reply
          ]).

/** <module> Users' goals, read and run in a grammar's vocabulary

A reply is ["ok", Value], ["syntax", Text, Offset], ["unknown", Name, Arity,
Known], ["error", Text] or ["limit", What].
*/

%!  variables(+Vocabulary, +Text, -Reply) is det.
%
%   Replies with the names of the goal's variables, if it can be read.

variables(V, Text, Reply) :-
    catch(( goal(V, Text, _, Bindings),
            findall(Name, ( member(Atom=_, Bindings), atom_string(Atom, Name) ), Names),
            Reply = ["ok", Names]
          ),
          error(syntax_error(What), stream(_, _, _, Offset)),
          ( bridge:message_text(error(syntax_error(What), _), Message),
            Reply = ["syntax", Message, Offset]
          )).

goal(V, Text, Goal, Bindings) :-
    atom_concat(Text, '\n.', Closed),
    setup_call_cleanup(
        open_string(Closed, In),
        ( read_term(In, Goal, [module(V), variable_names(Bindings)]),
          character_count(In, Offset),
          (   sub_atom(Closed, Offset, _, 0, Rest),
              split_string(Rest, "", " \n\t.", [""])
          ->  true
          ;   throw(error(syntax_error(end_of_clause_expected), stream(In, _, _, Offset)))
          )
        ),
        close(In)).

%!  answers(+Vocabulary, +Goal, +Reading, +Limits, -Reply) is det.
%
%   Goal is goal(Text, Given, Wanted), with Name=Value pairs and names. Reading
%   is reading(G, Steps, Facts), and Limits is Inferences-Answers. Replies with
%   the values of the Wanted variables in each distinct answer.

answers(V, goal(Text, Given, Wanted), Reading, Limits, Reply) :-
    goal(V, Text, Goal, Bindings),
    subset(Given, Bindings),
    maplist(bound(Bindings), Wanted, Template),
    findall(Fact, fact(Reading, Fact), Facts),
    setup_call_cleanup(
        maplist(stated(V), Facts, Clauses),
        catch(solved(Template, V:Goal, Limits, Reply), Error, failure(V, Error, Reply)),
        forall(member(Clause, Clauses), ignore(erase(Clause)))).

bound(Bindings, Name, Variable) :-
    memberchk(Name=Variable, Bindings).

stated(V, Fact, Clause) :-
    assertz(V:Fact, Clause).

solved(Template, Goal, Inferences-Most, Reply) :-
    Over is Most + 1,
    Distinct = distinct(Row, ( Goal, maplist(sent(0), Template, Row) )),
    call_with_inference_limit(findall(Row, limit(Over, Distinct), Rows), Inferences, Outcome),
    (   Outcome == inference_limit_exceeded
    ->  Reply = ["limit", "inferences"]
    ;   length(Rows, Over)
    ->  Reply = ["limit", "answers"]
    ;   Reply = ["ok", Rows]
    ).

failure(_, interrupted, _) =>
    throw(interrupted).
failure(V, error(existence_error(procedure, Indicator), _), Reply) =>
    strip_module(Indicator, _, Name/Arity),
    atom_string(Name, Text),
    findall([Known, N], ( current_predicate(V:Each/N), atom_string(Each, Known) ), All),
    Reply = ["unknown", Text, Arity, All].
failure(_, halted, Reply) =>
    Reply = ["error", "it calls halt"].
failure(_, error(resource_error(_), _), Reply) =>
    Reply = ["error", "it ran out of memory"].
failure(_, error(Formal, _), Reply) =>
    bridge:message_text(error(Formal, _), Text),
    Reply = ["error", Text].
failure(_, Ball, Reply) =>
    format(string(Text), "it threw ~W", [Ball, [quoted(true), max_depth(8)]]),
    Reply = ["error", Text].

% Lists and compounds are told apart by a first item, since JSON has only lists.
sent(Depth, _, _),         Depth > 200      => throw(too_deep_a_value).
sent(_, Term, Value),      var(Term)        => Value = null.
sent(_, Term, Value),      integer(Term)    => Value = Term.
sent(_, Term, Value),      number(Term)     => Float is float(Term), format(string(Text), "~17g", [Float]), Value = ["float", Text].
sent(Depth, Term, Value),  is_list(Term)    => sent_all(Depth, Term, Items), Value = ["list"|Items].
sent(_, Term, Value),      atomic(Term)     => format(string(Value), "~w", [Term]).
sent(Depth, Term, Value)                    =>
    compound_name_arguments(Term, Name, Arguments),
    sent_all(Depth, [Name|Arguments], Items),
    Value = ["term"|Items].

sent_all(Depth, Terms, Values) :-
    Deeper is Depth + 1,
    maplist(sent(Deeper), Terms, Values).

fact(reading(_, _, Facts), Fact) :-
    member(Fact, Facts).
fact(reading(G, Steps, _), Fact) :-
    reading:replayed(G, Steps, _, Expression, Signs),
    (   once(G:reduced(Expression, Form)),
        Fact = logical_form(Form)
    ;   node_fact(Signs, Steps, G, [], Fact)
    ).

node_fact([Category:Expression|Signs], [Step|Steps], G, Stack, Fact) :-
    made(Step, G, Stack, Rule, Children, [Node|Below]),
    (   Fact = rule(Node, Rule)
    ;   Fact = category(Node, Category)
    ;   once(G:reduced(Expression, Form)),
        Fact = form(Node, Form)
    ;   Children = Left-Right,
        Fact = children(Node, Left, Right)
    ;   node_fact(Signs, Steps, G, [Node|Below], Fact)
    ).

made(rule(Rule), _, [Right, Left|Below], Rule, Left-Right, [node(Start, End)|Below]) :-
    !,
    arg(1, Left, Start),
    arg(2, Right, End).
made(Id, G, Stack, Schema, none, [node(Start, End)|Stack]) :-
    once(tables:lexical(G, Id, Schema, _)),
    ( Stack = [node(_, Start)|_] -> true ; Start = 0 ),
    End is Start + 1.
